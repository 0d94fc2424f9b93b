MERGE (store:Chartline {id: 'store'})
SET store.format = toInteger($format)
