MATCH (store:Chartline {id: 'store'})
RETURN coalesce(store.indexRevision, '')
