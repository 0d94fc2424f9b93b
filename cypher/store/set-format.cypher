MERGE (store:Chartline {id: 'store'})
ON CREATE SET store.format = toInteger($format)
