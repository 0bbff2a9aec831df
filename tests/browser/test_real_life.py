from playwright.sync_api import expect


def test_a_reload_resumes_the_game(screen):
    screen.play(4)
    screen.page.reload()
    expect(screen.marks).to_have_count(2)
    expect(screen.square(4)).to_have_attribute("data-mark", "X")


def test_a_double_click_makes_one_move(screen):
    screen.new_game("This device")
    screen.square(4).dblclick()
    expect(screen.message).to_have_text("Player O's Turn")
    screen.play(0)
    assert sum(url.endswith("/moves") for url in screen.requests) == 2


def test_a_move_on_a_stale_screen_redraws_it(screen):
    other_tab = screen.page.context.new_page()
    other_tab.goto(screen.page.url)
    other_tab.locator("[data-square='4']").click()
    expect(other_tab.locator("[data-mark]")).to_have_count(2)
    screen.square(4).click()
    expect(screen.marks).to_have_count(2)


def test_it_says_when_the_server_is_away_and_then_carries_on(visit, installation):
    server = installation.serve()
    screen = visit(server.root)
    server.kill()
    screen.square(4).click()
    screen.shows("#notice", "The server is away")
    installation.serve(port=server.port)
    expect(screen.marks).to_have_count(2)
    expect(screen.page.locator("#notice")).to_be_empty()


def test_a_forgotten_token_gets_a_fresh_guest(screen, server):
    token = screen.page.evaluate("localStorage['noughts.token']")
    server.client().delete("/players/me", headers={"Authorization": f"Bearer {token}"})
    screen.square(4).click()
    screen.shows("#notice", "here is a new one")
    screen.play(0)
    assert screen.page.evaluate("localStorage['noughts.token']") != token


def test_swagger_ui_draws_the_operations_without_another_host(screen, server):
    screen.page.goto(f"{server.root}/api/v1/docs")
    expect(screen.page.locator(".opblock")).to_have_count(21)


def test_a_page_on_another_origin_can_call_the_api(browser, server):
    page = browser.new_page()
    page.goto(f"http://localhost:{server.port}/healthz")
    headers = {"Authorization": server.guest().headers["Authorization"], "Idempotency-Key": "k"}
    location = page.evaluate(
        "([url, headers]) => fetch(url, {method: 'POST', headers})"
        ".then(response => response.headers.get('Location'))",
        [f"{server.root}/api/v1/games", headers | {"X-Client-Version": "7"}],
    )
    page.close()
    assert location.startswith("/api/v1/games/")


def test_starting_over_or_another_game_withdraws_an_invite(screen, server):
    screen.new_game("A friend")
    code, guest = screen.page.locator("#invite-code"), server.guest()
    for leave in (lambda: screen.press("Start Over"), screen.new_game):
        invite = code.text_content()
        assert invite
        with screen.page.expect_response("**/scores"):
            leave()
        assert guest.post("/games/join", json={"invite": invite}).status_code == 404
        screen.page.wait_for_timeout(400)  # for the old game's wait to be answered
        expect(screen.page.locator("#notice")).to_be_empty()


def test_leaving_a_friend_in_mid_round_asks_and_then_resigns(screen, server):
    screen.new_game("A friend")
    friend, invite = server.guest(), screen.page.locator("#invite-code").text_content()
    friend.post("/games/join", json={"invite": invite})
    expect(screen.message).to_have_text("Player X's Turn")
    screen.page.once("dialog", lambda question: question.accept())
    screen.new_game()
    screen.shows("#seats", "against Easy")
    assert friend.tally() == (1, 0, 0)


def test_start_over_takes_up_a_new_choice_of_difficulty(screen):
    screen.page.get_by_label("Difficulty").select_option("master")
    screen.press("Start Over")
    screen.shows("#seats", "against Master")


def test_declining_to_resign_for_an_invite_keeps_the_round_on_screen(visit, server):
    def link_from(name):
        invite = server.guest(name=name).create(mode="remote")["remote"]["invite"]
        return f"{server.root}/#invite={invite}"

    screen = visit(link_from("Bob"))
    expect(screen.page).to_have_url(f"{server.root}/")
    screen.page.once("dialog", lambda question: question.dismiss())
    screen.page.goto(link_from("Cy"))
    screen.shows("#notice", "Open that invite again")
    screen.shows("#seats", "Bob")
