"""Files that a GM opens among the house rules."""

from harness.tab import Tab

TABLE = "d6,Event\r\n1–3,The guard’s asleep\r\n4–6,Ambush\r\n"


def among_the_rules():
    gm = Tab()
    gm.act({"app": "found_party", "campaign": "gurps", "name": "Fenland"})
    gm.go("/".join(gm.route.split("?")[0].split("/")[:3]) + "/rules")
    return gm


def test_excels_windows_csv_is_a_table():
    gm = among_the_rules()
    assert not gm.open_file("Night.csv", TABLE.encode("cp1252"))["refused"]
    assert "The guard’s asleep" in gm.soup().text


def test_a_backup_is_restored_from_there_too():
    other = Tab()
    other.act({"app": "found_party", "campaign": "gurps", "name": "Highmoor"})
    other.act({"app": "back_up"})
    gm = among_the_rules()
    assert not gm.open_file("backup.json", other.effects[0]["text"])["refused"]
    assert "Highmoor" in gm.soup().text


def test_a_table_that_is_opened_elsewhere_says_where_it_goes():
    tab = Tab()
    assert tab.open_file("Night.csv", TABLE)["refused"]
    assert "under House rules" in tab.text()
