// Two ranges, since "not equal" cannot use the index.
CALL () {
  MATCH (patient:Patient) WHERE patient.viewVersion < $version RETURN patient.id AS id LIMIT toInteger($limit)
  UNION ALL
  MATCH (patient:Patient) WHERE patient.viewVersion > $version RETURN patient.id AS id LIMIT toInteger($limit)
}
RETURN collect(id)[..toInteger($limit)]
