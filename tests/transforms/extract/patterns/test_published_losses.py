"""Each cause of loss in the published results, on a page of our own. No test here flips a switch."""

from tests.support.lists import AUTHORS, books, records, site

BOOKS = books(9)
TITLES = [book["title"] for book in BOOKS]
GRID = ".grid{display:grid;grid-template-columns:repeat(3,1fr);gap:16px} h3{margin:0;font-size:17px} p{margin:4px 0}"
SHOP = "fields: {name: text, description: text, price: price, discount: percent}"


def shop(render, names=TITLES, describe=lambda at: f"A sturdy thing, made in batch {at}", extra="", style=""):
    cards = "".join(
        f"<div><h3>{name}</h3><p class=text>{describe(at)}</p><p>${book['price']}</p>"
        + (f"<p style='color:red'>{book['discount']}%</p>" if book["discount"] else "")
        + "</div>"
        for at, (name, book) in enumerate(zip(names, BOOKS, strict=True))
    )
    return render(site(f'<div class="grid">{cards}</div>{extra}', GRID + style))


def offers(names=TITLES):
    return [(name, book["price"], book["discount"]) for name, book in zip(names, BOOKS, strict=True)]


def schedule(render, row, style="", language="en"):
    rows = "".join(row(hour, title) for hour, title in enumerate(TITLES, 6))
    return records(render(site(rows, style, language)), "fields: {title: text, start: time}", "start", "title")


def hours(minute):
    return [(f"{hour:02}:{minute:02}:00", title) for hour, title in enumerate(TITLES, 6)]


def test_a_very_long_title_keeps_its_record(render):
    titles = [*TITLES[:4], "The Title That Goes On and On " * 3 + "to the End", *TITLES[5:]]
    rows = "".join(f"<tr><td><a href=/{at}>{title}</a><td>{1990 + at}" for at, title in enumerate(titles))
    page, model = render(site(f"<table>{rows}</table>")), "fields: {title: sentence, year: integer}"
    expected = [(title, 1990 + at) for at, title in enumerate(titles)]
    assert records(page, model, "title", "year") == expected
    assert expected[4] not in records(page, model, "title", "year", published=True)


def test_titles_outside_the_dictionary_beat_actors_names(render):
    titles = ["Zyxxar", "Qwellith Vorn", "Brzenka", "Ohmlauq II", "Vexxing Tor", "Krull-Yth", "Xanthippon"]
    rows = "".join(
        f"<div style='margin:12px'><h3><a href=/{at}>{title}</a></h3><p><small>{actor}</small></p><p>{90 - at}%</div>"
        for at, (title, actor) in enumerate(zip(titles, AUTHORS, strict=True))
    )
    found = records(render(site(rows, GRID)), "fields: {title: sentence, rating: percent}", "title")
    assert found == [(title,) for title in titles]


def test_a_cookie_dialog_neither_hides_nor_adds_text(render):
    dialog = """<div role=dialog style="position:fixed;inset:0;background:#fff;padding:99px"><h3>We use cookies</h3>
    <p class=text>Accept cookies and get a voucher</p><p>$5.00</p></div>"""
    assert records(shop(render, extra=dialog), SHOP, "name", "price", "discount") == offers()


def test_text_that_its_box_cuts_off_is_whole(render):
    style = "h3{height:20px;width:120px;overflow:hidden}"
    assert records(shop(render, style=style), SHOP, "name", "price", "discount") == offers()


def test_bold_words_do_not_split_a_description(render):
    texts = ["Made of <b>solid oak</b> and brass", "<b>Light</b> and easy to fold", "Keeps tea warm for <b>hours</b>"]
    texts += ["A plain description", "With <b>two</b> bold <i>words</i> in it"]
    found = records(shop(render, describe=lambda at: texts[at % 5]), SHOP, "description")
    plain = [text.replace("<b>", "").replace("</b>", "").replace("<i>", "").replace("</i>", "") for text in texts]
    assert found == [(plain[at % 5],) for at in range(9)]


def test_a_duplicate_name_keeps_its_own_discount(render):
    names = [*TITLES[:4], TITLES[1], TITLES[1], *TITLES[6:]]
    assert records(shop(render, names), SHOP, "name", "price", "discount") == offers(names)


def test_a_discount_as_near_to_the_card_below_stays_in_its_own(render):
    style = ".grid{gap:0 16px} .grid>div{position:relative;height:130px} p[style]{position:absolute;bottom:0;margin:0}"
    assert records(shop(render, style=style), SHOP, "name", "price", "discount") == offers()


def test_a_name_may_start_with_a_digit(render):
    names = ["3D Puzzle of a Lighthouse", "100 Paper Clips", "4K Monitor 27", *TITLES[3:]]
    model = SHOP.replace("name: text", "name: sentence")
    assert records(shop(render, names), model, "name", "price", "discount") == offers(names)


def test_rows_of_unequal_height(render):
    page = shop(render, describe=lambda at: f"Batch {at} is good. " + "It lasts and lasts. " * (at * 5 % 23))
    assert records(page, SHOP, "name", "price", "discount") == offers()


def test_a_timetable_that_scrolls_sideways(render):
    stops = {"Market Square": 5, "Old Mill": 12, "Harbour Gate": 20, "North Station": 41}
    runs = range(5, 23)

    def times(minute):
        return [(hour, minute) for hour in runs if minute < 20 or hour % 3]

    def cell(hour, minute):
        text = (
            f"{(hour - 1) % 12 + 1}:{minute:02} {'am' if hour < 12 else 'pm'}"
            if (hour, minute) in times(minute)
            else "–"
        )
        return f"<td style='min-width:120px;font-weight:{700 if hour >= 12 else 400}'>{text}"

    rows = "".join(f"<tr><td>{stop}" + "".join(cell(hour, minute) for hour in runs) for stop, minute in stops.items())
    page = render(site(f"<div style='overflow-x:auto'><table>{rows}</table></div>"))
    assert records(page, "fields: {stop: text, departures: [time]}", "stop", "departures") == [
        (stop, [f"{hour:02}:{at:02}:00" for hour, at in times(minute)]) for stop, minute in stops.items()
    ]


FORECAST = """
fields:
  day: date
  hours:
    max: 24
    fields: {time: time, temperature: {tagger: integer, suffix: °}, rain: percent}
"""


def forecast(render, hour_layout):
    days = [[(hour, (day * 5 + hour) % 17 - 4, (day + hour) * 3 % 100) for hour in range(24)] for day in range(3)]
    sections = "".join(
        f"<h2>{day + 3} March 2025</h2>" + hour_layout([(f"{a}:00", f"{b}°", f"{c}%") for a, b, c in hours])
        for day, hours in enumerate(days)
    )
    assert records(render(site(sections)), FORECAST) == [
        {
            "day": f"2025-03-0{day + 3}",
            "hours": [{"time": f"{a:02}:00:00", "temperature": b, "rain": str(c)} for a, b, c in hours],
        }
        for day, hours in enumerate(days)
    ]


def test_an_hourly_forecast_in_scrolling_strips(render):
    hour = "<div style='flex:none;width:70px'><div>{}</div><b>{}</b><div><small>{}</small></div></div>"
    forecast(
        render,
        lambda hours: f"<div style='display:flex;overflow:auto'>{''.join(hour.format(*each) for each in hours)}</div>",
    )


def test_an_hourly_forecast_in_rows(render):
    forecast(render, lambda hours: "<table>" + "".join("<tr><td>" + "<td>".join(each) for each in hours) + "</table>")


def test_an_hourly_forecast_in_columns(render):
    forecast(
        render,
        lambda hours: (
            "<table>" + "".join("<tr><td>" + "<td>".join(row) for row in zip(*hours, strict=True)) + "</table>"
        ),
    )


def test_french_times(render):
    assert schedule(render, lambda hour, title: f"<p>{hour}h05 <b>{title}</b>", language="fr") == hours(5)


def test_a_time_that_is_not_aligned_with_its_title(render):
    row = "<div><div style='width:60px'>{}:30</div><div style='margin:14px 0 0 200px'>{}</div></div>"
    assert schedule(render, row.format) == hours(30)


def test_neighbouring_titles_stay_apart(render):
    row = "<div style='display:flex'><div style='width:70px;color:#888'>{}:15</div><div>{}</div></div>"
    assert schedule(render, row.format) == hours(15)


def test_near_equal_colours_are_one_style(render):
    row = "<p><span>{0}:00</span> <span style='color:#{2}{2}{2}'>{1}</span>"
    assert schedule(render, lambda hour, title: row.format(hour, title, hour % 2)) == hours(0)


def test_the_end_time_is_not_taken_for_the_start(render):
    row = "<div style='display:flex;gap:20px'><div><span>{}:10</span> – <span>{}:10</span></div><b>{}</b></div>"
    assert schedule(render, lambda hour, title: row.format(hour, hour + 1, title)) == hours(10)
