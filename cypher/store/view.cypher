MATCH (patient:Patient {id: $patientId})
WITH patient, patient.revision AS revision
RETURN {
  revision: revision,
  view: CASE WHEN revision <> $knownRevision THEN
    head([(patient)-[:HAS_VIEW]->(view) WHERE view.revision = revision AND view.version = $version | view.packed])
  END
}
