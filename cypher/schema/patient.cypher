CREATE CONSTRAINT chartline_patient IF NOT EXISTS FOR (patient:Patient) REQUIRE patient.id IS UNIQUE
