CALL () { MATCH (patient:Patient) RETURN count(patient) AS patients }
CALL () { MATCH (note:Note) RETURN count(note) AS notes }
RETURN {patients: patients, notes: notes}
