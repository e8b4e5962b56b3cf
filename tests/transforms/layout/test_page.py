from pagesight.transforms.layout.page import Layout


def test_a_line_joins_what_touches_and_parts_what_stands_apart(render):
    layout = Layout(
        render("""<div style="display:flex"><span>$</span><b style="font-size:30px">24</b><sup>99</sup>
        <span style="margin-left:40px">each</span></div><p>Steel <b>kett</b>le</p>
        <table cellspacing="0" cellpadding="0"><tr><td>12<td>34</table>""")
    )
    assert [line.text for line in layout.lines] == ["$2499", "each", "Steel kettle", "12", "34"]
    price = layout.lines[0]
    assert layout.boxes.raised[price.box_at(3)]
    assert price.span_rect(layout.boxes, 1, 3) == layout.boxes.rect(price.boxes[1])


def test_a_paragraph_is_one_blocks_running_text(render):
    layout = Layout(
        render("<div style='width:60px'>One long <i>wrapped</i> text<br>next<br><br>Two<p>Three</p>Four</div>")
    )
    assert [paragraph.text for paragraph in layout.paragraphs] == [
        "One long wrapped text\nnext",
        "Two",
        "Three",
        "Four",
    ]


def test_a_consent_dialog_is_not_part_of_the_page_but_a_fixed_menu_is(render):
    layout = Layout(
        render("""<nav style="position:fixed;top:0"><a href="/c">Cookies and cakes</a></nav><h1>Lamp</h1>
        <div style="position:fixed;inset:0;background:#fff"><p>Wir verwenden Cookies.</p><button>OK</button></div>""")
    )
    assert [line.text for line in layout.lines] == ["Cookies and cakes", "Lamp"]
