import { useEffect, useState, type ReactNode } from "react";
import { createRoot } from "react-dom/client";
import { AddNotes } from "./add-notes";
import { signIn, token } from "./api";
import { CohortBuilder } from "./cohort-builder";
import { Patients } from "./patients";
import { useRoute } from "./route";
import { Problem } from "./status";
import "./styles.css";

const TABS = { patients: "Patients", cohort: "Cohort", add: "Add notes" };

function SignIn({ refused }: { refused: boolean }): ReactNode {
  const submit = (form: HTMLFormElement): void => signIn((new FormData(form).get("token") as string).trim());
  return (
    <form
      className="card narrow"
      onSubmit={(event) => (event.preventDefault(), submit(event.currentTarget), location.reload())}
    >
      <h2>Sign in</h2>
      <p className="hint">Open the link that the server printed, or paste its token.</p>
      <Problem>{refused && "That token was not accepted."}</Problem>
      <label>
        Token <input name="token" type="password" autoFocus required />
      </label>
      <button className="primary">Sign in</button>
    </form>
  );
}

function App(): ReactNode {
  const [hasToken, route] = [token() !== "", useRoute()];
  const [refused, setRefused] = useState(false);
  useEffect(() => addEventListener("signedout", () => setRefused(true)), []);
  const tab = route.get("tab") ?? "patients";
  return (
    <>
      <header>
        <h1>Chartline</h1>
        <nav aria-label="Sections">
          {Object.entries(TABS).map(([name, title]) => (
            <a key={name} href={`#tab=${name}`} aria-current={name === tab ? "page" : undefined}>
              {title}
            </a>
          ))}
          <a href="graphiql">GraphiQL</a>
        </nav>
        <span className="hint">For research and review. Check the evidence.</span>
      </header>
      {!hasToken || refused ? (
        <SignIn refused={refused} />
      ) : (
        <>
          {tab === "patients" && <Patients chosen={route.get("patient")} />}
          {/* Kept while hidden, so that a look at one patient does not lose the cohort. */}
          <CohortBuilder hidden={tab !== "cohort"} />
          {tab === "add" && <AddNotes />}
        </>
      )}
    </>
  );
}

createRoot(document.getElementById("root")!).render(<App />);
