CREATE INDEX chartline_model IF NOT EXISTS FOR (note:Note) ON (note.model)
