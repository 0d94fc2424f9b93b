import { GraphiQL } from "graphiql";
import "graphiql/graphiql.css";
import { createRoot } from "react-dom/client";
import { post, token } from "./api";
import "./graphiql.css";

const QUERIES = [
  `query BeforeHeparin {
  patient(id: "demo-hit") {
    before(term: "heparin") {
      nodes { name onset { value latest } evidence { quote } }
    }
  }
}`,
  `query Timeline {
  patient(id: "demo-hit") {
    timeline(first: 50) {
      nodes { name type onset { value earliest latest } }
    }
  }
}`,
  `query SuspectedHit {
  cohort(input: {
    exposure: ["heparin"]
    outcome: ["thrombocytopenia"]
    minDays: 5
    maxDays: 14
  }) {
    attrition { step remaining }
    members { nodes { patientId indexDate evidence { quote } } }
  }
}`,
];

// Queries name patients, so their history must not outlive the tab.
const storage = {
  getItem: () => null,
  setItem: () => undefined,
  removeItem: () => undefined,
  clear: () => undefined,
  length: 0,
};
const fetcher = async (body: object): Promise<object> => (await post(body)).json() as Promise<object>;

if (!token()) location.replace("./");
createRoot(document.getElementById("root")!).render(
  <GraphiQL fetcher={fetcher} storage={storage} defaultTabs={QUERIES.map((query) => ({ query }))} />,
);
