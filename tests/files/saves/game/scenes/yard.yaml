waypoints: {gate: }
