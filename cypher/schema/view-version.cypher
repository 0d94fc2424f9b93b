CREATE INDEX chartline_view_version IF NOT EXISTS FOR (patient:Patient) ON (patient.viewVersion)
