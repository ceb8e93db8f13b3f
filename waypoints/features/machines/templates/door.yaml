# Click it, and the way is open.
params: {door: , to: , from: [], at: [], do: []}
states:
  closed:
    enables: $door
    on:
      $(door).clicked: open
  open:
    do:
      - hide: $door
      - link: {from: $from, to: $to, at: $at}
      - $do
