import { Chartline } from "chartline";

const chartline = await Chartline.open({ data: ".chartline/example" });
const note = {
  id: "n1",
  patientId: "p1",
  date: "2022-03-20",
  text: "Heparin was started on 3/4. Thrombocytopenia appeared six days later.",
};

const { mentions } = await (await chartline.extractor()).extract(note); // stores nothing
console.log(mentions.map(({ start, end }) => note.text.slice(start, end)));

await chartline.ingest([note]);
const patient = await chartline.patient("p1");
console.log(patient.order({ term: "heparin" }, { term: "thrombocytopenia" }).relation);

const cohort = await chartline.cohort({ exposure: ["heparin"], outcome: ["thrombocytopenia"], minDays: 5 });
console.log(cohort.count("INCLUDED"));
await chartline.close();
