import lxml.html

from pagesight.lake.manifest import report_key
from tests.support.runs import catalogue, product

SCRIPT = "<script>alert(1)</script><img src=x onerror=alert(1)>"


def test_the_report_and_the_data_docs_read_offline_and_show_crawled_text_as_text(pipeline):
    pipeline.judge(catalogue(4))
    pipeline.judge({f"/p{number}": product(SCRIPT, 10 + number, currency=SCRIPT) for number in range(4)})
    report, docs = (
        lxml.html.fromstring(pipeline.lake.store.read(report_key(pipeline.run, page)))
        for page in ("report", "data-docs")
    )
    for page in (report, docs):
        assert SCRIPT in page.text_content()
        assert not page.xpath("//script | //link | //*[@onerror] | //*[@src and not(starts-with(@src, 'data:'))]")
    assert report.xpath("//td[@class='failed']/text()") == ["rejected items"]
    assert report.xpath("//figure[img]/figcaption/text()") == ["Before", "After"]
    assert len(report.xpath("(//svg)[1]/rect")) == 2
    assert "Unsuccessful Expectations" in docs.text_content()
