# Words that make a name an address or a venue.
feature:
  en: [street, st., road, rd, avenue, ave, boulevard, blvd, lane, drive, square, crescent, park, city, county, island, islands, lake, river, bay, beach, valley, hall, station, airport, harbour, harbor, bridge, centre, center, arena, stadium, mount, springs, heights, north, south, east, west, port, fort, san, santa, saint]
  de: [straße, strasse, str., platz, weg, allee, gasse, bahnhof, hauptbahnhof, hbf, bad]
  fr: [rue, place, quai, chemin, gare, lac, sainte]
  es: [calle, avenida, plaza, paseo, puerto, ciudad]
  it: [via, viale, piazza, corso]
  pt: [rua, praça, são]
  nl: [straat, plein, laan]
  pl: [ul., ulica, plac]
  cs: [náměstí, ulice, nádraží, nad]
# Regions and large cities that neither are countries nor name a time zone.
name:
  en: [
    usa, uk, england, scotland, wales, northern ireland, europe, asia, africa, bavaria, catalonia, tuscany,
    alabama, alaska, arizona, arkansas, california, colorado, connecticut, delaware, florida, hawaii, idaho, illinois,
    indiana, iowa, kansas, kentucky, louisiana, maine, maryland, massachusetts, michigan, minnesota, mississippi,
    missouri, montana, nebraska, nevada, new hampshire, new jersey, new mexico, north carolina, north dakota, ohio,
    oklahoma, oregon, pennsylvania, rhode island, south carolina, south dakota, tennessee, texas, utah, vermont,
    virginia, washington, wisconsin, wyoming, ontario, quebec, alberta, british columbia, manitoba, queensland,
    atlanta, austin, baltimore, boston, dallas, houston, las vegas, miami, minneapolis, nashville, new orleans,
    orlando, philadelphia, pittsburgh, portland, seattle, calgary, montreal, ottawa, canberra, wellington,
    belfast, birmingham, bristol, cambridge, cardiff, edinburgh, glasgow, leeds, liverpool, manchester, oxford,
    antwerp, barcelona, bern, bordeaux, brno, cologne, dresden, florence, frankfurt, geneva, gothenburg, hamburg,
    krakow, leipzig, lyon, marseille, milan, munich, naples, porto, rotterdam, salzburg, seville, stuttgart, turin,
    valencia, venice, ankara, abu dhabi, bangalore, beijing, chennai, delhi, new delhi, hanoi, kyoto, mumbai, osaka,
    shenzhen, tel aviv, cape town, rio de janeiro, brasília]
  de: [münchen, köln, düsseldorf, nürnberg, bremen, hannover, graz, basel]
  it: [milano, napoli, firenze, torino, venezia, bologna]
  pl: [kraków, gdańsk, wrocław, poznań]
