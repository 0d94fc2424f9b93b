OPTIONAL MATCH (store:Chartline {id: 'store'})
RETURN coalesce(store.revision, '')
