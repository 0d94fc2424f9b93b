import { Float, ID, Int } from "type-graphql";
import { Always, Maybe, Output } from "../fields";
import { Detail, Relation, Rule } from "./enums";

@Output("Words", "A mention's own words. Offsets are UTF-16 units into the note's text.")
class Words {
  @Always(() => Int, "Where they start.") start!: number;
  @Always(() => Int, "Just past where they end.") end!: number;
  @Always(() => String, "The words.") text!: string;
}

@Output("Evidence", "A sentence that an answer rests on. `quote` is exactly the note's text from `start` to `end`.")
export class Evidence {
  @Always(() => ID, "Its note.") noteId!: string;
  @Maybe(() => String, "When that note was written.") noteDate?: string;
  @Always(() => Int, "Where it starts, in UTF-16 units.") start!: number;
  @Always(() => Int, "Just past where it ends.") end!: number;
  @Always(() => String, "The sentence.") quote!: string;
  @Always(() => Words, "The mention within it.") mention!: Words;
}

@Output("CitedLink", "The link behind a step, as `correctLink` takes it.")
class CitedLink {
  @Always(() => ID, "Its note.") noteId!: string;
  @Always(() => ID, "The first mention's id.") from!: string;
  @Always(() => ID, "The second mention's id.") to!: string;
  @Always(() => Relation, "The first against the second.") relation!: string;
  @Maybe(() => Detail, "What the relation leaves out.") detail?: string;
}

@Output("Step", "One step in the reasoning behind an answer.")
export class Step {
  @Always(() => Rule, "Its kind.") rule!: string;
  @Always(() => Float, "From 0 to 1.") confidence!: number;
  @Always(() => [Evidence], "The mentions that it joins.") evidence!: Evidence[];
  @Maybe(() => CitedLink, "The link that it comes from, if any.") link?: CitedLink;
}
