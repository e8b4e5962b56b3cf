fields:
  club: text
  won: integer
  points: {tagger: integer, label: Pts}
