"""The parser's words that every game shares, as patterns. ``patterns.py`` has their syntax."""

from hiddenroles.text.language import P_

#: Any pattern may use these as places.
SHARED = {
    # Translators: Each is a pattern of what players type, not a sentence. Write what they would
    # type in your language. {yes} and {no} must mean that and nothing else.
    "yes": P_(
        "answer",
        "y|yeah|yep|yup|yea|yay|aye|[hell|big|strong|easy|definite] (yes|ja)|yess|yesss"
        "|thumbs up|👍|✅",
    ),
    # Translators: What means yes only if it stands alone.
    "sure": P_(
        "answer",
        "sure|absolutely|definitely|of course|lgtm|(looks|sounds) (good|fine) [to me]|(fine"
        "|good) (by|with) me|works for me|ok (by|with) me|gladly|accepted|agreed|approved",
    ),
    "no": P_(
        "answer",
        "n|nope|nay|nah|no way|no [,] (thanks|thank you)|(absolutely|definitely) not|[hell"
        "|hard|big|strong|definite] (no|nein)|noo|nooo|thumbs down|👎|❌",
    ),
    # Translators: What means no only if it stands alone.
    "refused": P_("answer", "rejected|refused|declined|denied"),
    # Translators: What may go between a verb and its object. In a language that puts the subject
    # there, {inverted} before it matches only where the verb is not first, as it is in a question.
    "now": P_("answer", "now|hereby"),
    # Translators: What goes before a verb to refuse it.
    "not": P_(
        "answer",
        "(not|don't|dont|do not|won't|wont|will not|can't|cant|cannot|can not|refuse to)"
        " [want to|going to]",
    ),
    # Translators: What may go before a value, such as a name, to choose it.
    "choose": P_(
        "answer", "choose|pick|select|choosing|picking|(go|going) with|my pick is|opt for"
    ),
    # Translators: Verbs for taking what is offered, and for turning it down.
    "assent": P_("answer", "accept|accepting|agree|approve|approving"),
    "dissent": P_(
        "answer",
        "reject|rejecting|refuse|refusing|decline|declining|disagree|disapprove|deny|{not}"
        " {assent}",
    ),
    # Translators: A vote for or against, with or without its verb.
    "in_favour": P_(
        "answer",
        "[{vote} [a|to|with]|(it|that) ('s|is) a|a] ({yes}|{assent}|in (favour|favor)"
        "|support|upvote)|{vote} (for|up)|{yes} , [{the} (team|government)|it|this] (looks"
        "|seems) (good|fine|clean)|for (it|this)|(am|i'm|im) (for|ok with|okay with|fine"
        " with) ({the} (team|government)|it|this)|team (approved|accepted)",
    ),
    "against": P_(
        "answer",
        "[{vote} [a|to|with]|(it|that) ('s|is) a|a] ({no}|{dissent}|against|oppose|downvote)"
        "|{vote} [it|{the} (team|government)] down|sorry [,] {no}|team rejected|{not} (vote"
        " for|support|in (favour|favor))|{no} , [{the} (team|government)|it|this] [looks"
        "|seems] [too] (risky|suspicious|sus|bad)",
    ),
    "vote": P_("answer", "vote|voting|v|say|{choose}|[cast] (my|a) [final] vote [is|goes to]|cast"),
    # Translators: Articles.
    "the": P_("answer", "the|a|an|my|this|that"),
    # Translators: Doing nothing.
    "pass": P_("answer", "pass|passing|skip|[do] nothing"),
}

# Translators: What may mean yes, but may as well be chat. It is suggested, and never played.
OKAY = P_("answer", "ok|okay|fine|alright|(i'm|im) in|go for it|let's (do it|go)|why not")
# Translators: What may go before any answer. It must never change its meaning.
INTERJECTION = P_(
    "answer",
    "[(ok|okay|so|well|alright|then|now|hmm|therefore|please|fine|sure|still) [,]] [so|then|now]",
)
# Translators: What says that an answer comes next.
ANNOUNCEMENT = P_(
    "answer",
    "(my [final]|[the] final) (move|answer|choice|decision|target) is [to]"
    "|(card|policy|tile|plot|proposal|mission|government|veto|roll|die|target) :",
)
# Translators: What may go between that and a move's verb.
OPENING = P_(
    "answer",
    "[[my] final|let's|lets|let us|let me|[i think] (i|we) [am|are|will|shall|hereby|do]"
    "|[i think] (i'll|ill|i'm|im|we'll)] [(would|'d) like to|(want|wish) to|wanna|(going"
    " to|gonna) [have to]|have to|must|(choose|decide|opt) to|[have|'ve] decided to]"
    " [just|now|also|definitely]",
)
# Translators: What may go after any move. It must never change its meaning.
CLOSING = P_(
    "answer",
    "[[,] (now|today|tonight|then|please|pls|thanks|thank you|for now|for sure|obviously"
    "|of course|again|here|on this one|this (time|round|turn)|from me|for me|it is)]",
)
# Translators: A yes or no after which the same answer may come again with no comma, as in "yes I
# approve". Put | between the words, which must be typed with their accents.
ECHO = P_("answer", "yes|yeah|yep|yup|ja|sure|nope|nah|nein")
# Translators: The label before a reason, as in "Reason: ...". Keep the English ones too.
REASON = P_(
    "answer", "[my|short|brief] (reason|reasons|reasoning|rationale|explanation|justification)|why"
)
# Translators: The label before an answer, as in "Move: ...". Keep the English ones too.
LABEL = P_(
    "answer",
    "[here is|here's] [my|the] [final|chosen|night|day] (move|answer|action|decision|choice"
    "|response|vote) [is]",
)
# Translators: What goes before a seat's number.
SEAT = P_("answer", "seat")
# Translators: What goes before a seat's number, unless it is part of someone's name.
PLAYER = P_("answer", "player")
# Translators: Oneself, with | between the ways to say it.
MYSELF = P_("answer", "me|myself")
# Translators: Oneself in a list of players only, with | between the words.
I = P_("answer", "i")  # noqa: E741
# Translators: What joins a list of players, with | between the words.
AND = P_("answer", "and|plus")
# Translators: What goes before the size of a team, as in "a team of 3", with | between the words.
OF = P_("answer", "of")
