MATCH (store:Chartline)
RETURN store.format
