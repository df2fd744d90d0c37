"""The page's own address is not someone else's link: reloads, Back and second tabs keep the rules in force."""

import pytest
from playwright.sync_api import expect
from web.driving import PHONE, Tab

import firelane

pytestmark = pytest.mark.browser

DOG = {"weapon": "medium rifle", "skill": 60, "range": 25, "burst": 3, "speed": "running"}
DOG_LINK = "#shot/dog/shot?weapon=medium+rifle&skill=60&range=25&burst=3&speed=running"
NO_BONUS = {"dog.close-damage": "example"}


def answer(ruleset, procedure, situation, **more):
    request = {"action": "odds", "ruleset": ruleset, "procedure": procedure, "situation": situation}
    return firelane.handle(request | more)["answer"]


def pick(tab, ruleset, ruling, option):
    tab.go("#rules")
    tab.choose("Rule set", ruleset)
    tab.tap("Rulings")
    tab.tap(tab.region(ruling).get_by_role("button").filter(has=tab.page.locator("small", has_text=option)))


def own_address(tab):
    tab.page.wait_for_url("**/*browser=*")
    return tab.page.url.removeprefix(tab.address)


def test_a_reload_keeps_a_ruling_that_the_address_does_not_name(tab):
    pick(tab, "dirtside", "dirtside.iavr-size", "always-2")
    tab.choose("Rule set", "stargrunt")
    tab.go("#shot")
    tab.choose("Procedure", "vehicle-fire")
    tab.choose("Weapon", "gms-p")
    tab.page.wait_for_url("**/*gms-p*")
    tab.page.reload()
    tab.choose("Weapon", "iavr")
    tab.page.get_by_role("textbox", name="Range").fill("10")
    tab.tap(tab.page.locator("button.fold"))
    tab.tap("regular", "Quality")
    shot = {"weapon": "iavr", "armour": 2, "aspect": "side", "range": 10, "quality": "regular"}
    expected = answer("stargrunt", "vehicle-fire", shot, rulings={"dirtside.iavr-size": "always-2"})
    assert expected != answer("stargrunt", "vehicle-fire", shot)
    expect(tab.odds).to_have_text(expected)


def test_back_and_a_second_tab_use_the_ruling_now_in_force(phone, server):
    tab = Tab(phone, server, DOG_LINK)
    old = own_address(tab)
    pick(tab, "dog", "dog.close-damage", "example")
    tab.page.go_back()
    expect(tab.odds).to_have_text(answer("dog", "shot", DOG, rulings=NO_BONUS))
    expect(Tab(phone, server, old).odds).to_have_text(answer("dog", "shot", DOG, rulings=NO_BONUS))


def test_two_tabs_share_their_rules_and_each_keeps_its_own_shot(phone, server):
    first, second = Tab(phone, server, DOG_LINK), Tab(phone, server, "#rules")
    own_address(first)
    pick(second, "dog", "dog.close-damage", "example")
    expect(first.odds).to_have_text(answer("dog", "shot", DOG, rulings=NO_BONUS))
    second.go(DOG_LINK.replace("range=25", "range=99"))
    first.page.bring_to_front()
    first.page.reload()
    expect(first.odds).to_have_text(answer("dog", "shot", DOG, rulings=NO_BONUS))

    pick(first, "dirtside", "dirtside.damage", "chits")
    second.page.bring_to_front()
    second.go("#rules")
    second.page.reload()
    second.tap("House")
    for ruling in ("No close-range bonus to damage", "Dirtside II's draw of chits"):
        expect(second.region("In force")).to_contain_text(ruling)


def test_the_address_is_still_a_link_on_another_phone_even_after_a_reload(tab, browser):
    pick(tab, "dog", "dog.close-damage", "example")
    tab.go("#shot")
    with browser.new_context(**PHONE) as phone:
        other = Tab(phone, tab.address, own_address(tab))
        other.page.wait_for_url(lambda url: "browser=" not in url)
        other.page.reload()
        expect(other.odds).to_have_text(answer("dog", "shot", DOG, rulings=NO_BONUS))
        other.go("#rules")
        other.go("#shot")
        expect(other.odds).to_have_text(answer("dog", "shot", DOG))


def test_a_new_link_closes_an_old_roll_and_back_returns_to_my_shot(tab):
    tab.go(DOG_LINK)
    own_address(tab)
    tab.tap("Roll")
    tab.page.reload()
    expect(tab.sheet).to_be_visible()
    tab.go(DOG_LINK.replace("range=25", "range=99"))
    expect(tab.sheet).to_have_count(0)
    tab.page.go_back()
    expect(tab.odds).to_have_text(answer("dog", "shot", DOG))


def test_resetting_the_form_can_be_undone_and_bad_input_cannot_be_rolled(tab):
    tab.go(DOG_LINK)
    distance = tab.page.get_by_role("textbox", name="Range")
    distance.fill("1,000")
    expect(tab.button("Roll")).to_be_disabled()
    distance.fill("77")
    tab.tap("Reset form")
    tab.tap("Undo the reset")
    expect(tab.odds).to_have_text(answer("dog", "shot", DOG | {"range": 77}))


def test_odds_wait_for_house_rules_whose_request_was_dropped(phone, server):
    house = '[rulings]\n"dog.close-damage" = "example"\n'
    tab = Tab(phone, server, DOG_LINK)
    own_address(tab)
    tab.go("#rules")
    tab.tap("House")
    tab.upload("Load a file", "club.toml", house.encode())
    expect(tab.button("Stop using")).to_be_visible()
    tab.page.route("**/api", lambda sent: sent.abort() if '"rules",' in sent.request.post_data else sent.continue_())
    tab.go("#shot")
    expect(tab.odds).to_contain_text("not answering")
    tab.page.unroute("**/api")
    tab.tap("Retry")
    expect(tab.odds).to_have_text(answer("dog", "shot", DOG, rules=house))


def test_back_returns_to_the_shot_after_another_rule_sets_rules_were_opened(tab):
    tab.go("#shot/rapid/fire?weapon=75L&range=12")
    tab.page.wait_for_url("**browser=*")
    tab.go("#rules")
    tab.choose("Rule set", "dirtside")
    tab.page.go_back()
    expect(tab.page.get_by_role("combobox", name="Procedure")).to_have_value("fire")
    expect(tab.page.get_by_role("combobox", name="Rule set")).to_have_value("rapid")
