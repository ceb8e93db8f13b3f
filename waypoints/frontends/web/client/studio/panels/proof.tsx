// Starts and stops the prover, and shows its verdict with the plays that it has found.
import { Play, ShieldCheck, Square } from "lucide-react";
import { useState } from "react";

import { IconButton, ProblemList } from "../controls";
import { act, useStore } from "../store";

export function Proof() {
  const [proof, [mustWin, setMustWin]] = [useStore((it) => it.live?.proof), useState(false)];
  const isRunning = proof && "doing" in proof;
  return (
    <>
      <div className="bar">
        {isRunning ? (
          <IconButton
            icon={Square}
            label="Stop the search"
            onClick={() => void act("prove", { ask: "stop" })}
          >
            Stop
          </IconButton>
        ) : (
          <IconButton
            icon={ShieldCheck}
            className="primary"
            label="Try every way to play"
            onClick={() => void act("prove", { ask: mustWin ? "win" : "ending" })}
          >
            Prove
          </IconButton>
        )}
        <label>
          <input type="checkbox" checked={mustWin} onChange={(event) => setMustWin(event.target.checked)} /> A
          win must always stay in reach
        </label>
        {isRunning && (
          <>
            <progress aria-label="Proving" />
            <span className="faint grow">
              {proof.doing} ({proof.seconds} s)
            </span>
          </>
        )}
      </div>
      <div className="scroll">
        {!proof && (
          <p className="empty">
            Proving tries every way to play, and tells you whether a player can get stuck.
          </p>
        )}
        {proof && !isRunning && (
          <>
            <p className={`verdict ${proof.isOutdated ? "faint" : proof.verdict}`} role="status">
              {proof.headline} {proof.isOutdated && "But the game has changed since."}
            </p>
            {!proof.isOutdated &&
              proof.plays.map(({ ending, steps }) => (
                <div key={ending} className="play">
                  <IconButton
                    icon={Play}
                    label="Show it in the game"
                    onClick={() => void act("replay", { ending })}
                  >
                    {ending ? `Replay the way to '${ending}'` : "Replay the way to get stuck"}
                  </IconButton>
                  <span className="faint" title={steps.join("\n")}>
                    {steps.length > 6 && "… "}
                    {steps.slice(-6).join(" → ")}
                  </span>
                </div>
              ))}
            <ProblemList problems={proof.findings} />
          </>
        )}
      </div>
    </>
  );
}
