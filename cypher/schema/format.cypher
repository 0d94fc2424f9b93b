CREATE CONSTRAINT chartline_format IF NOT EXISTS FOR (store:Chartline) REQUIRE store.id IS UNIQUE
