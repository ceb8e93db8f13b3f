# Each click flips a variable. The state follows the variable, whoever sets it.
params: {object: , variable: , turned_on: [], turned_off: []}
enables: $object
states:
  off:
    on:
      $(object).clicked:
        do:
          - set: $variable = true
          - $turned_on
    when:
      $variable: on
  on:
    on:
      $(object).clicked:
        do:
          - set: $variable = false
          - $turned_off
    when:
      not $variable: off
