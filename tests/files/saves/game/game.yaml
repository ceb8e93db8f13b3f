id: kept
chapters: {first: hall/a, second: hall/b}
variables: {n: 0, word: hello, part: 0.5}
items: {key: }
events: {bump: {by: int}}
stims: {heat: }
pools: {gems: 1}
