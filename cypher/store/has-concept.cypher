RETURN EXISTS { (:Concept {key: $key}) }
