"""The parser's words that every game shares, as patterns. ``patterns.py`` has their syntax."""

from hiddenroles.text.language import P_

#: Any pattern may use these as places.
SHARED = {
    # Translators: Each is a pattern of what players type, not a sentence. Write what they would
    # type in your language. {yes} and {no} must mean that and nothing else.
    "yes": P_(
        "answer",
        "y|yeah|yep|yup|yea|yay|aye|[hell|big|strong|easy|definite] (yes|ja)|👍|✅",
    ),
    # Translators: What means yes only if it stands alone.
    "sure": P_(
        "answer",
        "sure|absolutely|definitely|of course|lgtm|(looks|sounds) (good|fine) [to me]|(fine"
        "|good) (by|with) me",
    ),
    "no": P_(
        "answer",
        "n|nope|nay|nah|no way|no [,] (thanks|thank you)|(absolutely|definitely) not"
        "|[hell|hard|big|strong|definite] (no|nein)|👎|❌",
    ),
    # Translators: What goes before a verb to refuse it.
    "not": P_(
        "answer",
        "(not|don't|dont|do not|won't|wont|will not|can't|cant|cannot|can not|refuse to)"
        " [want to|going to]",
    ),
    # Translators: What may go before a value, such as a name, to choose it.
    "choose": P_("answer", "choose|pick|select|choosing|picking|(go|going) with|my pick is"),
    # Translators: Verbs for taking what is offered, and for turning it down.
    "assent": P_("answer", "accept|accepted|accepting|agree|agreed|approve|approved|approving"),
    "dissent": P_(
        "answer",
        "reject|rejected|rejecting|refuse|refused|refusing|decline|declined|declining|disagree"
        "|disapprove|deny|denied|{not} (accept|agree|approve)",
    ),
    # Translators: A vote for or against, with or without its verb.
    "in_favour": P_(
        "answer",
        "[{vote} [a|to|with]] ({yes}|{assent}|in (favour|favor)|support|upvote)|{vote} (for|up)"
        "|{yes} , [{the} (team|government)|it|this] (looks|seems) (good|fine|clean)",
    ),
    "against": P_(
        "answer",
        "[{vote} [a|to|with]] ({no}|{dissent}|against|oppose|downvote)|{vote} down"
        "|{not} (vote for|support|in (favour|favor))"
        "|{no} , [{the} (team|government)|it|this] [looks|seems] [too] (risky|suspicious|sus|bad)",
    ),
    "vote": P_("answer", "vote|voting|say|{choose}|[cast] (my|a) [final] vote [is|goes to]|cast"),
    # Translators: Articles.
    "the": P_("answer", "the|a|an|my|this|that"),
    # Translators: Doing nothing.
    "pass": P_("answer", "pass|passing|skip|[do] nothing"),
}

# Translators: What may go before any answer. It must never change its meaning.
INTERJECTION = P_(
    "answer",
    "[(ok|okay|so|well|alright|then|now|hmm|therefore|please|fine|sure|still) [,]] [so|then|now]"
    " [my [final] (move|answer|choice|decision) is [to]"
    "|(card|policy|tile|plot|proposal|mission|government|veto|roll|die|target) :]",
)
# Translators: What may go between that and a move's verb.
OPENING = P_(
    "answer",
    "[[my] final|let's|lets|let us|let me"
    "|[i think] (i|we) [am|are|will|shall|hereby|do]|[i think] (i'll|ill|i'm|im|we'll)]"
    " [(would|'d) like to|want to|wanna|(going to|gonna) [have to]|have to|must|(choose|decide"
    "|opt) to"
    "|[have|'ve] decided to] [just|now|definitely]",
)
# Translators: What may go after any move. It must never change its meaning.
CLOSING = P_(
    "answer",
    "[[,] (now|today|tonight|then|please|pls|thanks|thank you|for now|for sure|obviously"
    "|of course|again"
    "|this (time|round|turn)|from me|for me|it is)]",
)
# Translators: An answer that could be to any question. Only a reason may follow it.
RESPONSE = P_(
    "answer", "yes|yeah|yep|yup|yea|no|nope|nah|no way|[i] (agree|agreed|disagree)|[i'm|im] done"
)
# Translators: Talk that only looks like a move. {seat} is a player, and {anything} is any words.
TALK = P_(
    "answer",
    "(ok|okay|so|well|alright|now|hmm|fine|sure) [,] {seat}|{seat} [,] (thanks|thank you)"
    "|{seat} , (they|it (is|'s|was) {the}|it (is|'s) your|(as|since|because) you"
    "|[i] {not} (trust|like|believe) (you|{other})) {anything}"
    "|(i am|i'm|im) (a|no) {anything}|no vote|brb"
    "|{yes} , [i] {not} (trust|like|believe) {anything}",
)
# Translators: What goes between a move and the reason for it.
BECAUSE = P_(
    "answer",
    "because|since|cause|cuz|bc|, as|as (he|she|they|it|we|i)|given that|, [i] {not} (trust|like"
    "|believe)|, (he|she|they|it) ('s"
    "|is|was|has|seems|'re|are|were|have|seem)|[,] so that|in order to",
)
# Translators: The label before a reason, as in "Reason: ...".
REASON = P_("answer", "reason|reasons|reasoning|rationale|explanation|justification|why")
# Translators: Words that may take an answer back, wherever they come after it.
DOUBT = P_(
    "answer",
    "actually|wait|hold on|hang on|instead|rather|unless|otherwise|second (thought|thoughts)"
    "|reflection|never mind|nevermind|nvm|(scratch|strike|cancel|ignore|forget|disregard) (that"
    "|it|this|the above)"
    "|(change|changed|changing) (my|that|it|to)|kidding|joking|joke|jk|sike|psych|sarcasm|maybe"
    "|perhaps"
    "|sorry|oops|whoops|typo|my (bad|mistake)|meant|i mean|correction|edit|update|retract|undo"
    "|reconsider"
    "|take (that|it) back|make (that|it)|switch|prefer|unsure|not (sure|really)|undecided|hmm|hm"
    "|let me think|mean (it|that)|(is|was|'s) what|in your dreams|as if|no longer|after all|scrap"
    "|withdraw|withdrawn|unvote|revoke|rescind|abort|cancel|cancelled|ignore|disregard|replace"
    "|swap|change|more time|not yet|on hold|void|tentative|tentatively|provisional|for the moment"
    "|{not} (do|be doing) (that|it|this|so)|so i (won't|will not)|though|tho|misclick|misclicked"
    "|wrong (button|one|chat|channel|word|name)|i was wrong|bad idea|still (thinking|deciding)"
    "|(a|one) (sec|second|minute|moment)|to lie|spare",
)
# Translators: Words that may take an answer back if a later clause begins with them.
RESERVATION = P_(
    "answer",
    "or|but|however|although|though|except|not|never|only|provided|assuming|as long as"
    "|alternatively"
    "|(said|says|wrote|writes)|don't|dont|do not|lie"
    "|{seat} 's (vote|move|answer)",
)
# Translators: What begins a condition.
CONDITION = P_("answer", "if|when|once|in case")
# Translators: Words that show a sentence to be about someone else's move, or one not made.
REPORTED = P_(
    "answer",
    "not|n't|t|never|avoid|cannot|if|example|suppose|could|would|might|said|says|say|wrote|writes"
    "|told"
    "|tells|wants|wanted|asked|asks|suggested|suggests|typed|sent|quote|earlier|last (time|round)"
    "|idea"
    "|option|draft|format|previous|previously|keep|keeping"
    "|{seat} 's (vote|move|answer|message|reply)",
)
# Translators: A line that is not over, so that an answer on the next is only a part of it.
UNFINISHED = P_(
    "answer",
    "(if|suppose|imagine) {anything}|{anything} (example|say|says|said|write|writes|wrote|type"
    "|typed|to (answer|reply)|my|his|her|their)",
)
# Translators: Words that speak for a player, after a name that would put them out of the game.
SPARED = P_(
    "answer", "innocent|(should|can|may) (live|stay)|(is|'s|'re|are) safe|confirmed (lib|liberal)"
)
# Translators: The label before an answer, as in "Move: ...". Keep the English ones too.
LABEL = P_(
    "answer",
    "[here is|here's] [my|the|your] [final|chosen|night|day] (move|answer|action|decision|choice"
    "|response) [is]",
)
# Translators: What goes before a seat's number.
SEAT = P_("answer", "seat")
# Translators: What goes before a seat's number, unless it is part of someone's name.
PLAYER = P_("answer", "player")
# Translators: Oneself, with | between the words.
MYSELF = P_("answer", "me|myself")
# Translators: Oneself in a list of players only, with | between the words.
I = P_("answer", "i")  # noqa: E741
# Translators: What joins a list of players, with | between the words.
AND = P_("answer", "and|plus")
# Translators: What begins a clause that may lead up to a move, as in "As President, I ...".
# It must never begin a condition, as "as soon as" does.
LEAD_IN = P_(
    "answer",
    "as ({the}|president|chancellor|leader)|given (the|that|this|these|my|our|how|what|{seat})"
    "|after (careful|much|some|weighing|considering|thinking|reviewing)|based on|considering|since"
    "|because|to",
)
# Translators: What goes before the size of a team, as in "a team of 3", with | between the words.
OF = P_("answer", "of")
