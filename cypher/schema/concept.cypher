CREATE INDEX chartline_concept IF NOT EXISTS FOR (concept:Concept) ON (concept.key)
