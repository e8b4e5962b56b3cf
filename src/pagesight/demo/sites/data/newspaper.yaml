# The newspaper of an invented town; every byline and event is sample data. Newest first.
# `first_day` holds an article back. `day_2` overrides other keys, and `update` is a paragraph added at the end.
- slug: swing-bridge-reopens
  first_day: 2
  headline: Swing bridge reopens a week early after bearing is replaced
  section: Town
  authors: [Ada Example]
  published: "2025-06-11T07:10:00+01:00"
  markup: json-ld
  picture: harbour
  colour: "#5f8fb0"
  body:
    - The swing bridge over the inner harbour carried traffic again at dawn on Wednesday, seven days before the date
      that the county had promised. Buses returned to their usual route within the hour.
    - Engineers had closed it in April, when an inspection found a crack in the bearing on which the whole deck turns.
      A new one, weighing four tonnes, was lowered into place during last week's calm weather.
    - Shopkeepers on the east quay, who say that takings fell by a third during the closure, plan a street market on
      Saturday to bring their customers back across the water.
- slug: night-ferry-returns
  headline: Night ferry to return after islanders' two-year campaign
  section: Town
  authors: [Ada Example, Ben Sample]
  published: "2025-06-10T08:30:00+01:00"
  markup: json-ld
  picture: harbour
  colour: "#31507a"
  body:
    - The last boat to Gull Island will leave at eleven again from the first of July, the harbour board decided on
      Monday. The late crossing was cut two years ago to save fuel, which left the island without a link after seven.
    - Nurses and kitchen staff who work evenings on the mainland have been renting beds in town or crossing in their
      own dinghies. Their petition gathered 2,140 signatures, about five times the population of the island.
    - The service will run for a trial year with the smaller of the two ferries. The board expects it to cover its
      costs if thirty passengers use it each night, and will publish the counts every month.
    - Timetables go up on both piers next week. Season tickets will be valid on the late boat at no extra charge.
  day_2:
    modified: "2025-06-11T09:45:00+01:00"
    update: The board said on Wednesday that the trial will begin on 24 June, a week sooner than it first announced.
- slug: sea-wall-plan
  headline: Council backs a higher sea wall, with a footpath on top
  section: Town
  authors: [Cleo Placeholder]
  published: "2025-06-09T17:05:00+01:00"
  markup: none
  picture: town
  colour: "#d98f5c"
  body:
    - Councillors voted by eleven to four to raise the sea wall by eighty centimetres between the lifeboat station and
      the old cannery. Work is to start in the autumn and to last for two winters.
    - The first design would have hidden the sea from the ground floors along Marine Parade. The new one sets glass
      panels into the wall in front of the houses, and lays a footpath along the rest of its length.
    - Water came over the present wall three times last winter. The worst night flooded forty cellars and closed the
      primary school for a week.
- slug: oyster-beds-recover
  headline: Native oysters are breeding in the estuary again
  section: Nature
  authors: [Dan Specimen]
  published: "2025-06-08T10:00:00+01:00"
  markup: microdata
  picture: hills
  colour: "#6f9f8b"
  body:
    - Divers have found young native oysters on the bed of the estuary for the first time in sixty years. The shells,
      no wider than a thumbnail, had settled half a mile from the reef that volunteers laid three summers ago.
    - The reef was built from twelve tonnes of empty shells, collected from restaurants and left to weather for a
      year. Ten thousand adult oysters were then placed on it by hand.
    - An adult filters a bathtub of water every day, so a large bed would make the estuary clearer and help its
      seagrass to spread. Fishing for them stays forbidden for at least ten more years.
- slug: bakery-cooperative
  headline: Staff buy the town's oldest bakery and keep the ovens lit
  section: Business
  authors: [Ben Sample]
  published: "2025-06-07T06:45:00+01:00"
  markup: json-ld
  picture: town
  colour: "#c9a24a"
  body:
    - The nine people who work at the bakery on Rope Street now own it. They signed the papers on Friday, three months
      after the family that had run it for four generations said that it would close.
    - Customers lent nearly half of the price, in shares of fifty each that pay their interest in bread. The rest came
      from a regional fund for cooperatives, and is to be repaid over twelve years.
    - The new owners will keep the brick oven and the recipe for the seeded loaf. Their only change so far is to open
      on Sunday mornings, when the kettle will be on for anyone who is waiting in the queue.
- slug: rowing-club-regatta
  headline: Rowers take the estuary cup by half a length
  section: Sport
  authors: [Eve Mockup]
  published: "2025-06-06T19:20:00+01:00"
  markup: none
  picture: harbour
  colour: "#4f9aa8"
  body:
    - The town's six-oared gig won the estuary cup on Friday evening, passing the holders in the last hundred metres of
      a three-mile race. It is the club's first victory in the event for nineteen years.
    - The crew had been fourth at the turning buoy. Their cox then steered close under the marsh bank, where the ebb
      runs weakest, while the leading boats fought the tide in the middle of the channel.
    - The win earns a place at the national championships in September. The club is looking for a trailer to borrow,
      since its own failed an inspection in the spring.
- slug: library-of-things
  headline: The library now lends drills, tents and a pasta machine
  section: Town
  authors: [Cleo Placeholder, Eve Mockup]
  published: "2025-06-05T12:15:00+01:00"
  markup: microdata
  picture: town
  colour: "#8c7bb0"
  body:
    - A library card is now good for more than books. The reading room's old newspaper store has been fitted with
      shelves for 160 tools and household things, which members may borrow for a week at a time.
    - Most were given by residents, and each was tested by the volunteers who run the monthly repair café. The carpet
      cleaner is already reserved until August, and the pasta machine has a waiting list of twelve.
    - Loans are free, though power tools need a deposit and a short lesson. The librarians would welcome a long ladder
      and a second sewing machine, and ask that nobody bring any more fondue sets.
- slug: tidal-turbine-trial
  headline: Tidal turbine powers 300 homes in its first full month
  section: Business
  authors: [Dan Specimen]
  published: "2025-06-04T09:00:00+01:00"
  markup: json-ld
  picture: harbour
  colour: "#6b7f95"
  body:
    - The turbine moored in the narrows made enough electricity in May for three hundred homes, a tenth more than its
      builders had forecast. It stopped only once, for six hours, when a mat of weed wrapped itself around a blade.
    - Unlike wind or sunshine, the tide can be predicted years ahead. The grid operator pays extra for that certainty,
      which narrows the gap in cost between the turbine and the wind farm on the ridge.
    - Cameras on the mooring have recorded seals passing on most days, and no collisions. If that holds for a year, the
      company may apply to add four more machines.
- slug: orchard-planting
  headline: Schoolchildren plant an orchard of forgotten apples
  section: Nature
  authors: [Ada Example]
  published: "2025-06-03T14:40:00+01:00"
  markup: none
  picture: hills
  colour: "#86a857"
  body:
    - Pupils of the primary school have planted forty apple trees on the slope behind their playing field. Each is of a
      variety that was once grown in the district and is no longer sold by any nursery.
    - The cuttings came from old trees in gardens, hedges and one railway embankment, traced with the help of a fruit
      merchant's ledger. Two of them match no known apple, and the children will choose their names.
    - The first real crop is five years away, by which time the planters will have moved on to secondary school. They
      have been promised an invitation to the pressing.
- slug: lighthouse-concerts
  headline: Summer concerts move into the empty lighthouse
  section: Culture
  authors: [Eve Mockup]
  published: "2025-06-02T11:25:00+01:00"
  markup: json-ld
  picture: hills
  colour: "#c9776b"
  body:
    - This year's chamber music festival will be held in the lighthouse on the point, which has stood empty since its
      lamp was moved to a steel mast. The audience of sixty will sit on the spiral stairs.
    - A note sung at the foot of the tower takes nine seconds to die away. The programme has been chosen to suit, with
      plainsong, slow pieces for cello, and a new work for four voices placed on different landings.
    - There will be eight concerts in July, each timed to end at sunset. Listeners are advised to bring a cushion and a
      warm coat, and to book the lower steps if they dislike heights.
- slug: cycle-path-opens
  headline: Old railway line opens as a cycle path to the market town
  section: Sport
  authors: [Ben Sample]
  published: "2025-06-01T16:00:00+01:00"
  markup: none
  picture: hills
  colour: "#7c9c6a"
  body:
    - Some six hundred people rode the length of the new cycle path on Sunday, behind a brass band on a cargo bicycle.
      It follows the bed of the branch railway for fourteen kilometres and never climbs more than a train could.
    - The route crosses two viaducts and passes through a tunnel, where the lamps are dimmed and shaded for the sake of
      the bats that roost in its roof. The former station at the halfway point is to become a café.
    - The county hopes that commuters will use the path as well as visitors. It has put a counter at each end, and will
      grit the surface in winter if they show two hundred journeys a day.
