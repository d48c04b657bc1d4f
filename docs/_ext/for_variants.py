"""The members of each game's classes that a variant may use, and that are therefore kept.

The reference shows these alone, and the snapshot of the public API holds them.
"""

CLASSES = ("Rules", "Knowledge", "Reconstruction", "Words")

MEMBERS = {
    "resistance": {
        "Rules": """SPY_ROLES sees_as_spy show_team
            ask_to_propose propose ask_for_votes vote reject_team pass_the_lead
            mission_choices ask_for_cards play_mission mission_cards count_failures
            start_assassination ask_to_assassinate assassinate ask_to_examine examine end""",
        "Knowledge": "missions see_team count_failures blame hide_cards",
        "Reconstruction": "cards",
    },
    "secret_hitler": {
        "Rules": """FASCIST_ROLES VETO_ZONE deck
            ask_to_nominate nominate ask_for_votes vote take_office
            advance_tracker resolve_full_tracker
            ask_to_discard discard ask_to_enact enact ask_about_veto answer_veto
            draw_tiles discard_tiles place_policy reshuffle_if_due
            start_power ask_to_investigate investigate ask_for_successor call_special_election
            ask_to_execute execute end_round end""",
        "Knowledge": "see_top lose_top see_party on_trial",
        "Words": "FULL_TRACKER",
    },
    "secret_night": {
        "Rules": """hands start_turn ask_in_turn take_turn next_turn walk draw search pickpocket
            arrest answer_arrest escape score gain lose discard hand_over end""",
    },
    "gruen_rot_schwarz": {
        "Rules": """ask_for_votes vote eliminate start_evening ask_for_report report
            ask_at_night night_moves night murder take_token end_if_over""",
    },
}


def members_of(package, name):
    """Return the kept members of a class, or None if it is not one that variants subclass."""
    game = package.rpartition(".")[2]
    return MEMBERS[game].get(name, "").split() if game in MEMBERS and name in CLASSES else None
