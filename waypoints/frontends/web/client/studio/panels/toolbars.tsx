// The bar at the top, with undo and redo, and the one over the game, with the debugger's buttons.
import { Clapperboard, Pause, Play, Redo2, Rewind, RotateCcw, StepForward, Undo2 } from "lucide-react";
import { useEffect, useState } from "react";

import { ask } from "../api";
import { IconButton, isSavedField, isTyping, NameDialog } from "../controls";
import { act, command, tell, useStore } from "../store";

export function TitleBar() {
  const [project, isConnected] = [useStore((it) => it.project), useStore((it) => it.isConnected)];
  const isBroken = useStore((it) =>
    it.problems.some((problem) => !problem.isWarning && !problem.place?.file.startsWith("playthroughs/")),
  );
  useEffect(() => {
    const press = (event: KeyboardEvent) => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
      if (isTyping(event.target) && !isSavedField(event.target)) return;
      event.preventDefault();
      void act(key === "y" || event.shiftKey ? "redo" : "undo");
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
  const { title, undo, redo } = project ?? {};
  return (
    <header className="bar">
      <h1>{title}</h1>
      <IconButton
        icon={Undo2}
        label={`Undo: ${undo ?? "nothing"}`}
        disabled={!undo}
        onClick={() => void act("undo")}
      >
        Undo
      </IconButton>
      <IconButton
        icon={Redo2}
        label={`Redo: ${redo ?? "nothing"}`}
        disabled={!redo}
        onClick={() => void act("redo")}
      >
        Redo
      </IconButton>
      <span className="faint grow">{redo ? `Undone: ${redo}` : undo && `Saved: ${undo}`}</span>
      {!isConnected ? (
        <span className="refusal">
          The studio has been closed. Start it again, and open the address that it prints.
        </span>
      ) : (
        isBroken && (
          <span className="refusal">The game has a mistake. The last version without one is playing.</span>
        )
      )}
    </header>
  );
}

export function PlayBar() {
  const [paused, seconds] = [
    useStore((it) => it.live?.paused),
    useStore((it) => Math.floor(it.live?.seconds ?? 0)),
  ];
  const [isReplaying, [isRecording, setIsRecording]] = [
    useStore((it) => it.live?.isReplaying),
    useState(false),
  ];
  return (
    <div className="bar">
      <IconButton
        icon={paused ? Play : Pause}
        label={paused ? "Go on" : "Pause"}
        onClick={() => void command("pause")}
      />
      <IconButton icon={StepForward} label="Step to the next timer" onClick={() => void command("step")} />
      <IconButton icon={Rewind} label="Rewind one input" onClick={() => void command("rewind")} />
      <IconButton icon={RotateCcw} label="Restart" onClick={() => void act("restart")} />
      <IconButton
        icon={Clapperboard}
        label="Keep all that you have played as a test"
        onClick={() => setIsRecording(true)}
      >
        Record
      </IconButton>
      <span className={`grow ${paused ? "warning" : "faint"}`}>
        {seconds} s{isReplaying ? " · Replaying…" : paused && ` · Paused ${paused}`}
      </span>
      {isRecording && (
        <NameDialog
          title="Keep all that you have played as a test"
          verb="Record"
          submit={async (name) => tell(`Wrote ${await ask<string>("record", { name })}.`)}
          close={() => setIsRecording(false)}
        />
      )}
    </div>
  );
}
