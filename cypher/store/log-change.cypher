// Last in its transaction, since every writer waits for this lock.
MERGE (store:Chartline {id: 'store'})
SET store.lock = true
REMOVE store.lock
WITH store
SET store.changes = coalesce(store.changes, 0) + 1, store.revision = randomUUID()
CREATE (:ChartlineChange {number: store.changes, revision: store.revision, patientIds: $patientIds})
WITH store.changes - toInteger($kept) AS lastDropped
MATCH (old:ChartlineChange)
WHERE old.number <= lastDropped
DELETE old
