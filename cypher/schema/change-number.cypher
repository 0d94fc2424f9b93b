CREATE INDEX chartline_change_number IF NOT EXISTS FOR (change:ChartlineChange) ON (change.number)
