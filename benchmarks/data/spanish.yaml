# An appointment and a piece of news, in Spanish. benchmarks/scenes.py explains the keys.
language: Spanish
places:
  Café Central: {objects: [mesa, barra]}
  Plaza Mayor: {outdoor: true, objects: [banco]}
  Casa Ruiz: {objects: [cama]}
  Casa Vega: {objects: [cama]}
  Casa Soto: {objects: [cama]}
start: 2025-06-10 10:00
people:
  Marta Ruiz: {home: Casa Ruiz, about: Es maestra jubilada. Pasa la mañana en el Café Central.}
  Diego Vega: {home: Casa Vega, about: Es pintor. Pasa la mañana en el Café Central.}
  Inés Soto: {home: Casa Soto, about: Es cartera. Pasa la mañana en el Café Central.}

pairs:
  an appointment for today or tomorrow:
    residents: {Diego Vega: {relationships: {Marta Ruiz: mi mejor amiga}}}
    present: {who: [Marta Ruiz, Diego Vega], at: Plaza Mayor, time: "10:32"}
    yes: {voices: {Marta Ruiz: Tengo que invitar a Diego a un paseo por la Plaza Mayor hoy a las 10:30.}}
    no: {voices: {Marta Ruiz: Tengo que invitar a Diego a un paseo por la Plaza Mayor mañana a las 10:30.}}

  news at second hand:
    events:
      - {at: "10:00", resident: Inés Soto, apart: true}
      - {at: "10:05", resident: Marta Ruiz, apart: true}
      - {at: "10:06", resident: Inés Soto, apart: false}
      - {at: "10:06", resident: Inés Soto, inner_voice: Tengo que preguntarle a Diego qué hay de nuevo.}
    after: "10:06"
    until: "10:10"
    question: Does Diego tell Inés that the bridge has collapsed?
    yes: {voices: {Marta Ruiz: Tengo que contarle a Diego que el puente viejo se ha derrumbado.}}
    no: {voices: {Marta Ruiz: Tengo que darle los buenos días a Diego.}}
