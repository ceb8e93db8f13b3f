// Lays out the studio: the outline, the view that is being edited, the game, the inspector and the tabs below.
import { X } from "lucide-react";
import { useEffect } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";

import { IconButton, ProblemList, Tabs } from "./controls";
import { MachineView } from "./diagram/machine-view";
import { Blackboard } from "./panels/blackboard";
import { Inspector, ScriptView } from "./panels/inspector";
import { Outline } from "./panels/outline";
import { Proof } from "./panels/proof";
import { TextView } from "./panels/text-view";
import { PlayBar, TitleBar } from "./panels/toolbars";
import { Trace } from "./panels/trace";
import { Wiring } from "./panels/wiring";
import { SceneView } from "./scene/scene-view";
import { set, type Tab, useStore, type View } from "./store";

const TABS: Tab[] = ["Problems", "Wiring", "Blackboard", "Trace", "Proof"];
const MILLISECONDS_OF_A_NOTICE = 7000;

export function App() {
  const isOpen = useStore((it) => it.project !== undefined);
  if (!isOpen) return <p className="empty">Opening the game…</p>;
  return (
    <div className="studio">
      <TitleBar />
      <main>
        <Group>
          <Panel defaultSize="15%" minSize={120}>
            <Outline />
          </Panel>
          <Separator />
          <Panel>
            <Group orientation="vertical">
              <Panel defaultSize="68%" minSize={120}>
                <Views />
              </Panel>
              <Separator />
              <Panel minSize={34}>
                <Below />
              </Panel>
            </Group>
          </Panel>
          <Separator />
          <Panel defaultSize="32%" minSize={240}>
            <Group orientation="vertical">
              <Panel defaultSize="42%" minSize={100}>
                <section className="pane" aria-label="The game">
                  <PlayBar />
                  <iframe src="player.html" title="The game" allow="autoplay; xr-spatial-tracking" />
                </section>
              </Panel>
              <Separator />
              <Panel minSize={100}>
                <Inspector />
              </Panel>
            </Group>
          </Panel>
        </Group>
        <Notice />
      </main>
    </div>
  );
}

function Views() {
  const view = useStore((it) => it.view);
  const hasAScript = useStore((it) =>
    ["conversation", "cutscene"].includes(it.index.named(`machine/${it.machine}`)?.kind ?? ""),
  );
  const tabs: View[] = ["Scene", "Machine", ...(hasAScript ? ["Script" as const] : []), "Text"];
  return (
    <section className="pane" aria-label="Editor">
      <Tabs label="Views" tabs={tabs} chosen={view} choose={(view) => set({ view })} />
      {/* These two keep their camera and their unsaved text while another is shown. */}
      <div className="fill" hidden={view !== "Scene"}>
        <SceneView />
      </div>
      <div className="fill" hidden={view !== "Text"}>
        <TextView />
      </div>
      {view === "Machine" && <MachineView />}
      {view === "Script" && <ScriptView />}
    </section>
  );
}

function Below() {
  const [tab, problems] = [useStore((it) => it.tab), useStore((it) => it.problems)];
  const isChecked = useStore((it) => it.live?.isChecked);
  return (
    <section className="pane" aria-label="Tools">
      <Tabs
        label="Tools"
        tabs={TABS}
        chosen={tab}
        choose={(tab) => set({ tab })}
        counts={{ Problems: problems.length }}
      />
      {tab === "Problems" && (
        <div className="scroll">
          <ProblemList problems={problems} />
          {!problems.length && <p className="empty">{isChecked ? "No problems." : "Checking…"}</p>}
        </div>
      )}
      {tab === "Wiring" && <Wiring />}
      {tab === "Blackboard" && <Blackboard />}
      {tab === "Trace" && <Trace />}
      {tab === "Proof" && <Proof />}
    </section>
  );
}

function Notice() {
  const toast = useStore((it) => it.toast);
  useEffect(() => {
    const timer =
      toast && !toast.isError
        ? setTimeout(() => set({ toast: undefined }), MILLISECONDS_OF_A_NOTICE)
        : undefined;
    return () => clearTimeout(timer);
  }, [toast]);
  return (
    <div role="status">
      {toast && (
        <div className={toast.isError ? "toast refusal" : "toast"}>
          <div>
            {toast.text}
            <ProblemList problems={toast.problems.slice(0, 6)} />
          </div>
          <IconButton icon={X} label="Close" onClick={() => set({ toast: undefined })} />
        </div>
      )}
    </div>
  );
}
