# The second shop, with the same keys as the first. On day 2 it shows every price in cents as if they were euros.
- slug: wasserkessel
  name: Wasserkessel 1,7 l
  brand: Brindle
  category: Tee
  sku: KK73010
  gtin: "9520000031114"
  price: "54.90"
  markup: json-ld
  picture: kettle
  colour: "#b8683c"
  description: >-
    Flötenkessel aus Edelstahl mit Griff aus Buchenholz.
    Für alle Herdarten geeignet.
  day_2: {price: "5490.00"}
- slug: teekanne
  name: Teekanne aus Steinzeug
  brand: Kilnhouse
  category: Tee
  sku: KK73023
  gtin: "9520000051853"
  price: "29.95"
  regular_price: "36.00"
  markup: json-ld
  picture: teapot
  colour: "#3f5d7d"
  description: >-
    Die bauchige Kanne hält vier Tassen lange warm.
    Das Sieb lässt sich herausnehmen.
  day_2: {price: "2995.00", regular_price: "3600.00"}
- slug: kaffeemuehle
  name: Handkaffeemühle
  brand: Millwright
  category: Kaffee
  sku: KK73036
  gtin: "9520000082963"
  price: "61.50"
  markup: none
  picture: grinder
  colour: "#7a5236"
  description: >-
    Kegelmahlwerk aus Stahl mit dreißig Stufen.
    Die Schublade fasst Kaffee für drei Tassen.
  day_2: {price: "6150.00"}
- slug: espressokocher
  name: Espressokocher für 6 Tassen
  brand: Millwright
  category: Kaffee
  sku: KK73049
  gtin: "9520000093334"
  price: "27.90"
  availability: OutOfStock
  markup: json-ld
  picture: moka
  colour: "#9aa3ab"
  description: >-
    Der achteckige Klassiker aus poliertem Aluminium.
    In fünf Minuten ist der Kaffee fertig.
  day_2: {price: "2790.00"}
- slug: gusseisenpfanne
  name: Gusseisenpfanne 26 cm
  brand: Ferrum
  category: Kochen
  sku: KK73062
  gtin: "9520000145187"
  price: "47.00"
  markup: none
  picture: pan
  colour: "#2e2e30"
  description: >-
    Dreifach eingebrannt und glatt geschliffen.
    Für Herd, Ofen und Grill.
  day_2: {price: "4700.00"}
- slug: suppentopf
  name: Emaille-Suppentopf 5 l
  brand: Nordherd
  category: Kochen
  sku: KK73075
  gtin: "9520005045550"
  price: "44.90"
  markup: json-ld
  picture: pot
  colour: "#2f6b8f"
  description: >-
    Ein leichter Topf für Suppen und Eintöpfe.
    Der Rand aus Edelstahl schützt die Emaille.
  day_2: {price: "4490.00"}
- slug: brotbrett
  name: Brotbrett aus Buche
  brand: Nordherd
  category: Kochen
  sku: KK73088
  gtin: "9520005054668"
  price: "16.50"
  markup: none
  picture: board
  colour: "#d6b380"
  description: >-
    Massives Buchenholz, mit Leinöl behandelt.
    Am Griff lässt es sich aufhängen.
  day_2: {price: "1650.00"}
- slug: kaffeebecher
  name: Kaffeebecher Senfgelb
  brand: Nordherd
  category: Kaffee
  sku: KK73101
  gtin: "9520005063776"
  price: "7.95"
  regular_price: "9.95"
  markup: json-ld
  picture: mug
  colour: "#d4a72c"
  description: >-
    Ein Becher aus Steingut für 320 ml.
    Er darf in die Spülmaschine und in die Mikrowelle.
  day_2: {price: "795.00", regular_price: "995.00"}
