// GraphiQL for one token, with what it lacks: exact JSON, results that stay with their tab, and a way out by keyboard.

import { post } from "../api.js";
import { prettify } from "./prettify.js";
import { answer, listen, requestOf } from "./run.js";

/** @import { EditorContextType } from "@graphiql/react" */
/** @import { Fetcher, Storage } from "@graphiql/toolkit" */
/** @import { Outcome } from "./run.js" */
/** @import { Tabs } from "./tabs.js" */

/**
 * @typedef {object} Props
 * @property {string} token
 * @property {Storage} storage
 * @property {Tabs} tabs Those to start with.
 * @property {(tabs: Tabs) => void} onEdit
 * @property {(run: () => void) => void} onReady
 * @property {AbortSignal} signal Aborted when the token goes.
 */

/** @typedef {{current: EditorContextType | undefined}} EditorsRef */

const useEditors = () => GraphiQL.React.useEditorContext({ nonNull: true });

/** @param {Props} props */
export function Workbench(props) {
  const { token, storage, tabs, signal } = props;
  const { createElement } = React;
  /** @type {EditorsRef} */
  const editors = React.useRef(undefined);
  const [outcomes, setOutcomes] = React.useState(/** @type {Record<string, Outcome>} */ ({}));
  const [fetcher] = React.useState(() => fetcherFor(token, editors, signal, (tab, outcome) => setOutcomes((all) => ({ ...all, [tab]: outcome }))));

  return createElement(
    GraphiQL,
    {
      fetcher,
      storage,
      schema: token ? undefined : null, // it takes a token to read, and null stops GraphiQL from asking without one
      defaultTabs: tabs.all,
      defaultQuery: "\n",
      defaultEditorToolsVisibility: tabs.all.some((tab) => tab.variables),
      showPersistHeadersSettings: false,
    },
    // The logo's place is one inside GraphiQL from which its editors can be reached.
    createElement(GraphiQL.Logo, null, createElement(Wiring, { ...props, editors })),
    createElement(GraphiQL.Toolbar, { children: ({ merge, copy }) => createElement(React.Fragment, null, createElement(PrettifyButton), merge, copy) }),
    createElement(GraphiQL.Footer, null, createElement(Result, { outcomes })),
  );
}

/**
 * GraphiQL would show a result in whichever tab is open when it comes, so it hears only that a run has ended.
 * @param {string} token
 * @param {EditorsRef} editors
 * @param {AbortSignal} left
 * @param {(tab: string, outcome: Outcome) => void} onOutcome
 * @returns {Fetcher}
 */
function fetcherFor(token, editors, left, onOutcome) {
  /** @type {Map<string, AbortController>} The latest run of each tab. */
  const runs = new Map();
  left.addEventListener("abort", () => runs.forEach((run) => run.abort()));

  return (params, options = {}) => {
    // Only a run has a document. Without one, GraphiQL is asking for the schema.
    if (!editors.current || !("documentAST" in options)) {
      const unanswered = { errors: [{ message: "The schema could not be read: the server did not answer." }] };
      return post(token, JSON.stringify(params), { signal: left }).then((response) => response.json()).catch(() => unanswered);
    }
    const { tabs, activeTabIndex, variableEditor } = editors.current;
    const tab = tabs[activeTabIndex]?.id ?? "";
    const request = requestOf(params, variableEditor?.getValue() ?? "");
    const run = new AbortController();
    runs.get(tab)?.abort();
    runs.set(tab, run);
    const terms = { headers: options.headers, signal: run.signal };
    /** @param {Outcome} outcome */
    const report = (outcome) => runs.get(tab) === run && onOutcome(tab, outcome);

    return {
      /** @param {any} observer GraphiQL always passes `{next, error, complete}`. */
      subscribe(observer) {
        const streams = request.kind === "subscription";
        if (streams) observer.next([]); // takes the spinner away
        else report({ result: "" });
        let watched = true;
        const running = streams ? listen(token, request, terms, report) : answer(token, request, terms).then(report);
        void running.then(() => watched && observer.complete());
        return {
          // On Stop, or on leaving the tab. A mutation cannot be called back, so an answer is still awaited.
          unsubscribe() {
            watched = false;
            if (streams) run.abort();
          },
        };
      },
    };
  };
}

/**
 * Puts the open tab's result in the result pane, and draws the note on it.
 * @param {{outcomes: Record<string, Outcome>}} props
 */
function Result({ outcomes }) {
  const { tabs, activeTabIndex, responseEditor, updateActiveTabValues } = useEditors();
  const tab = tabs[activeTabIndex];
  const outcome = tab && outcomes[tab.id];
  // Once in its tab, a result is GraphiQL's to keep, or to replace with a complaint of its own.
  const [placed] = React.useState(() => new WeakSet());

  React.useLayoutEffect(() => {
    if (!outcome || !responseEditor || placed.has(outcome)) return;
    placed.add(outcome);
    // A subscription's reader keeps their place, or follows it if they were at its end.
    const { top, height, clientHeight } = responseEditor.getScrollInfo();
    const following = responseEditor.lineCount() > 1 && top + clientHeight >= height - 1;
    responseEditor.setValue(outcome.result);
    responseEditor.scrollTo(0, following ? responseEditor.getScrollInfo().height : top);
    updateActiveTabValues({ response: outcome.result });
  });

  return React.createElement("p", { id: "result-note", role: "status" }, outcome?.result === tab?.response && outcome?.note);
}

function PrettifyButton() {
  const editors = useEditors();
  const { ToolbarButton, PrettifyIcon } = GraphiQL.React;
  const icon = React.createElement(PrettifyIcon, { className: "graphiql-toolbar-icon", "aria-hidden": true });
  return React.createElement(ToolbarButton, { label: "Prettify query (Shift-Ctrl-P)", onClick: () => prettify(editors) }, icon);
}

/**
 * Draws nothing. It opens the tab that was open, reports edits, and sets the keys.
 * @param {Props & {editors: EditorsRef}} props
 */
function Wiring({ editors, tabs: first, onEdit, onReady, signal }) {
  const context = (editors.current = useEditors());
  const execution = React.useRef(/** @type {import("@graphiql/react").ExecutionContextType | null} */ (null));
  execution.current = GraphiQL.React.useExecutionContext();
  const { tabs, activeTabIndex, queryEditor, variableEditor, headerEditor, responseEditor } = context;
  const { setVisiblePlugin } = GraphiQL.React.usePluginStore();
  const [restored, setRestored] = React.useState(false);

  React.useLayoutEffect(() => {
    if (!queryEditor || !variableEditor || !headerEditor || !responseEditor) return;
    for (const editor of [queryEditor, variableEditor, headerEditor, responseEditor]) editor.addKeyMap({ Tab: false, "Shift-Tab": false });
    /** @param {KeyboardEvent} event */
    function onKey(event) {
      if (!event.ctrlKey || !event.shiftKey || !["KeyP", "KeyF"].includes(event.code)) return;
      event.preventDefault();
      event.stopPropagation();
      prettify(context);
    }
    addEventListener("keydown", onKey, { capture: true, signal });
    context.changeTab(first.open);
    setRestored(true);
    // GraphiQL holds these outside React, and would hand them to its successor.
    return () => {
      headerEditor.setValue("");
      setVisiblePlugin(null);
    };
  }, [queryEditor, variableEditor, headerEditor, responseEditor]);

  React.useEffect(() => {
    if (restored) onReady(() => execution.current?.run());
  }, [restored]);

  React.useEffect(() => {
    if (!restored) return;
    // The open tab is read from the editors, which are ahead of GraphiQL's copy.
    const typed = () => ({ query: queryEditor?.getValue() ?? "", variables: variableEditor?.getValue() });
    const all = () => tabs.map(({ query, variables }, i) => (i === activeTabIndex ? typed() : { query, variables }));
    const report = () => signal.aborted || onEdit({ all: all(), open: activeTabIndex });
    report();
    addEventListener("pagehide", report);
    return () => removeEventListener("pagehide", report);
  }, [restored, tabs, activeTabIndex]);

  // GraphiQL lets go of a run when another tab is chosen, but not when one is added.
  React.useLayoutEffect(() => execution.current?.stop(), [tabs[activeTabIndex]?.id]);

  return null;
}
