from pagesight.transforms.extract.view import View


def test_titles_stand_out_or_repeat_the_documents_title(render):
    page = render(
        "<title>Steel kettle | Acme</title><p>Steel kettle</p><h1 style='width:100px'>Steel kettle</h1>"
        "<p>Some running text that is long enough to set the size of the body.</p><h3>Care</h3>"
        "<div style='font-size:24px'>Large words</div><div style='font-size:24px'>123</div>"
    )
    tags = View(page).tags("title")
    assert [tag.text for tag in tags] == ["Steel kettle", "Steel kettle", "Care", "Large words"]
    assert max(tags, key=lambda tag: tag.support) is tags[1]
    assert tags[1].height > 60
