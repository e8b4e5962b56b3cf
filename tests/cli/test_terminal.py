import pytest

from pagesight.cli.terminal import print_table


@pytest.mark.parametrize(("columns", "lines_per_row"), [(4, 1), (30, 31)])
def test_a_table_stays_readable_however_many_columns_it_has(capsys, monkeypatch, columns, lines_per_row):
    for name, value in {"TTY_COMPATIBLE": "1", "TERM": "xterm", "COLUMNS": "80"}.items():
        monkeypatch.setenv(name, value)
    header, *rows = ([f"{word}{number}" for number in range(columns)] for word in ("column", "kettle", "teapot"))
    print_table(header, rows)
    shown = capsys.readouterr().out
    assert all(cell in shown for row in (header, *rows) for cell in row)
    assert shown.count("\n") == 2 + 2 * lines_per_row
