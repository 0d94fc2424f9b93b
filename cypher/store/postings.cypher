// In pages, since the driver takes far longer over a row than over an item of a list.
MATCH (concept:Concept {key: $key})
WITH collect(concept.entry) AS entries
UNWIND range(0, size(entries) - 1, 500) AS start
RETURN entries[start..start + 500]
