# Click it, and it moves into the inventory.
params: {object: , item: $object, do: []}
states:
  lying:
    enables: $object
    on:
      $(object).clicked: taken
  taken:
    do:
      - hide: $object
      - give: $item
      - $do
