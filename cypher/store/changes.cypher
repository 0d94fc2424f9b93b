// Neo4j shows a commit piece by piece. Taking the writers' lock waits until the last one is whole.
OPTIONAL MATCH (store:Chartline {id: 'store'})
SET store.lock = true
REMOVE store.lock
WITH store
OPTIONAL MATCH (known:ChartlineChange {revision: $since})
RETURN {
  revision: coalesce(store.revision, ''),
  changes: CASE WHEN known IS NOT NULL THEN
    COLLECT { MATCH (later:ChartlineChange) WHERE later.number > known.number RETURN later.patientIds }
  END
}
