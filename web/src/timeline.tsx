import moment from "moment";
import { useEffect, useMemo, useRef, useState, type ReactNode } from "react";
import { Timeline as Canvas, type DataItem } from "vis-timeline/peer";
import "vis-timeline/styles/vis-timeline-graph2d.css";
import { describeDating } from "../../src/note/dating";
import { LANES, type Occurrence } from "./model";

const DAY = 86_400_000;
/** More than this cannot be read, or drawn quickly. */
const MOST_DRAWN = 150;
const OPENING_DAYS = 45;

interface Drawn {
  event: Occurrence;
  start: number;
  end: number;
  exact: boolean;
}

/** A known day is a point, and anything vaguer is the range in which the onset lies. */
function drawn(event: Occurrence): Drawn[] {
  const { value, earliest, latest } = event.onset;
  if (!earliest || !latest) return [];
  if (earliest !== latest) return [{ event, start: Date.parse(earliest), end: Date.parse(latest) + DAY, exact: false }];
  const at = Date.parse(value?.includes("T") ? `${value}Z` : `${earliest}T12:00Z`);
  return [{ event, start: at, end: at, exact: true }];
}

function item({ event, start, end, exact }: Drawn): DataItem {
  // An element, because the library would take a string for HTML.
  const content = Object.assign(document.createElement("span"), {
    textContent: event.name,
    title: describeDating(event.onset),
  });
  const className = `${event.type} ${event.status === "HAPPENED" ? "" : "unreal"}`;
  return {
    id: event.id,
    group: event.type,
    content: content as unknown as string,
    className,
    start,
    ...(exact ? { type: "point" } : { type: "range", end }),
  };
}

function padded(start: number, end: number): [number, number] {
  const margin = Math.max(end - start, 2 * DAY) / 16;
  return [start - margin, end + 3 * margin];
}

/** The latest stay or visit, which is where a reader usually starts. */
function opening(all: Drawn[]): [number, number] {
  const dated = all.some(({ exact }) => exact) ? all.filter(({ exact }) => exact) : all;
  const last = dated.at(-1)!.end;
  return padded(
    Math.min(
      ...dated
        .slice(-MOST_DRAWN / 3)
        .filter(({ end }) => end >= last - OPENING_DAYS * DAY)
        .map(({ start }) => start),
    ),
    last,
  );
}

interface Props {
  events: Occurrence[];
  selected?: Occurrence;
  onSelect: (event: Occurrence) => void;
  children: ReactNode;
}

export function Timeline({ events, selected, onSelect, children }: Props): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  const all = useMemo(() => events.flatMap(drawn), [events]);
  const undated = useMemo(() => events.filter((event) => !drawn(event).length), [events]);
  const [canvas, setCanvas] = useState<Canvas>();
  const [[from, to], setView] = useState<[number, number]>([0, 0]);
  const inView = useMemo(() => all.filter(({ start, end }) => end >= from && start <= to), [all, from, to]);

  useEffect(() => {
    if (!all.length) return;
    const [start, end] = opening(all);
    const options = {
      start,
      end,
      height: "100%",
      verticalScroll: true,
      zoomKey: "ctrlKey",
      showCurrentTime: false,
      zoomMin: DAY / 6,
      margin: { item: 2, axis: 4 },
      orientation: "top",
    } as const;
    const made = new Canvas(holder.current!, [], [], {
      ...options,
      moment: (date: moment.MomentInput) => moment.utc(date),
    });
    made.on("rangechanged", (range: { start: Date; end: Date }) => setView([Number(range.start), Number(range.end)]));
    setCanvas(made);
    setView([start, end]);
    return () => (made.destroy(), setCanvas(undefined));
  }, [all.length > 0]);

  useEffect(() => {
    const shown = inView
      .toSorted(
        (a, b) =>
          Number(b.event.id === selected?.id) - Number(a.event.id === selected?.id) ||
          a.end - a.start - (b.end - b.start),
      )
      .slice(0, MOST_DRAWN);
    const groups = Object.entries(LANES).flatMap(([id, content], order) =>
      shown.some(({ event }) => event.type === id) ? { id, content, order } : [],
    );
    canvas?.setData({ groups, items: shown.map(item) });
    canvas?.setSelection(selected ? [selected.id] : []);
    const pick = ({ items }: { items: string[] }): void =>
      shown.filter(({ event }) => event.id === items[0]).forEach(({ event }) => onSelect(event));
    canvas?.on("select", pick);
    return () => canvas?.off("select", pick);
  }, [canvas, inView, selected]);

  useEffect(() => {
    const [place] = selected ? drawn(selected) : [];
    if (place && (place.end < from || place.start > to)) canvas?.moveTo(place.end, { animation: false });
  }, [selected]);

  const fit = (): void =>
    canvas?.setWindow(
      ...padded(
        all.reduce((first, { start }) => Math.min(first, start), Infinity),
        all.at(-1)!.end,
      ),
      { animation: false },
    );
  const pan = (share: number): void =>
    canvas?.setWindow(from + share * (to - from), to + share * (to - from), { animation: false });
  return (
    <section className="card timeline" aria-label="Timeline">
      <div className="row">
        {children}
        <span className="hint grow right">
          {inView.length > MOST_DRAWN
            ? `${MOST_DRAWN} of ${inView.length} drawn; zoom in`
            : "A dashed bar is the range in which an onset lies"}
        </span>
        <button disabled={!canvas} onClick={() => pan(-0.5)} aria-label="Earlier">
          ‹
        </button>
        <button disabled={!canvas} onClick={() => pan(0.5)} aria-label="Later">
          ›
        </button>
        <button disabled={!canvas} onClick={() => canvas!.zoomIn(0.6, { animation: false })} aria-label="Zoom in">
          +
        </button>
        <button disabled={!canvas} onClick={() => canvas!.zoomOut(1, { animation: false })} aria-label="Zoom out">
          −
        </button>
        <button disabled={!canvas} onClick={fit}>
          All
        </button>
      </div>
      <div className="canvas" ref={holder} hidden={!all.length} />
      {undated.length > 0 && (
        <div className="row undated">
          <span className="hint">Undated, in order as far as known</span>
          {undated.slice(0, MOST_DRAWN).map((event) => (
            <button
              key={event.id}
              tabIndex={-1}
              className={`chip ${event.type} ${event.status === "HAPPENED" ? "" : "unreal"}`}
              aria-pressed={event.id === selected?.id}
              title={describeDating(event.onset)}
              onClick={() => onSelect(event)}
            >
              {event.name}
            </button>
          ))}
          {undated.length > MOST_DRAWN && (
            <span className="hint">and {undated.length - MOST_DRAWN} more in the list</span>
          )}
        </div>
      )}
    </section>
  );
}
