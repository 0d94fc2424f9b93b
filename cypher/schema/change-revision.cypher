CREATE INDEX chartline_change_revision IF NOT EXISTS FOR (change:ChartlineChange) ON (change.revision)
