# Opens when its key is used on it, or when it is clicked while the key is held.
params: {door: , key: , to: , from: [], at: [], locked: It is locked., do: []}
states:
  locked:
    enables: $door
    on:
      $(door).used($key): open
      $(door).used:
        do:
          - say: $locked
      $(door).clicked:
        - {if: "has('$key')", to: open}
        - do:
            - say: $locked
  open:
    do:
      - hide: $door
      - link: {from: $from, to: $to, at: $at}
      - $do
