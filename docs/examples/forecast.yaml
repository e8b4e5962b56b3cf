fields:
  day: date
  hours:
    max: 24
    fields:
      time: time
      degrees: {tagger: integer, suffix: °}
