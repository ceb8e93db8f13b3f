# Says something the first time that the player arrives.
params: {line: , do: []}
starts: on_arrival
states:
  said:
    do: [say: $line, $do]
