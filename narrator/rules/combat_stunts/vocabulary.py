"""The words in which players declare stunt effects.

An entry is an effect, how long it lasts, and its phrases, parted by commas. In a phrase `a|b` is either word,
`~` is a gap of up to four words, `!a` means that the next word is not `a`, and a word in capitals is one of
CLASSES. Regular endings are matched too.
The first entry that matches wins, so the particular comes before the general.
"""

from narrator.rules.combat_stunts.sheets import Duration

CLASSES = {
    "WEAPON": """weapon sword blade dagger knife axe spear club mace hammer staff wand rod bow crossbow gun pistol rifle
        blaster musket revolver rapier sabre saber scimitar cutlass halberd pike lance flail whip cleaver torch
        longsword greatsword shortsword greataxe katana machete glaive trident""",
    "GEAR": "armour armor helm helmet visor mask breastplate strap buckle belt bowstring girth rein shell plate scale",
    "ARM": "arm hand wrist finger thumb elbow shoulder claw tentacle pincer",
    "LEG": "leg knee ankle foot feet shin heel calf tendon hock toe",
    "MAIM": """break broke broken shatter crush sever cripple maim disable dislocate mangle smash snap lop ruin
        fracture""",
    "TAKE": """knock strike struck slap kick twist wrench wrest rip tear tore yank snatch flick shoot shot whip bat
        smack swat pry prise pull hook send sent pluck take took beat lever drag tug jerk bash""",
    "FORCE": """knock push shove kick throw threw hurl toss bash slam ram barge shoulder force drive drove send sent
        boot blast bump butt heave fling flung tip bowl put bring brought bear wrestle pull drag yank haul""",
    "GRIT": "sand dirt dust ash mud grit flour pepper salt snow powder ale beer wine drink soot gravel",
    "MOVE": """knock push shove kick throw threw hurl toss bash slam ram barge shoulder force drive drove send sent
        boot blast bump butt heave fling flung tip nudge blow sling sweep spin bulldoze topple herd steer""",
    "THEM": "him her them it",
    "THEIR": "his her its their",
}

EFFECTS: tuple[tuple[str, Duration, str], ...] = (
    ("dazzled", "short", """dazzle, GRIT ~ eye|face, blind ~ moment|second|briefly|temporarily,
        momentarily|briefly|temporarily blind, cloak|sack|bag|hood|hat|blanket|helmet|visor ~ over ~ eye|head|face,
        light|sun|sunlight|glare|flash|blood ~ in|into ~ eye, poke ~ eye"""),
    ("blinded", "long", """blind !spot|side|speed|luck|rage|fury|panic, gouge ~ eye,
        put|take|cut|shoot|burn out ~ eye, put|take|cut|shoot ~ eye out"""),
    ("deafened", "long", "deafen, deaf, burst ~ eardrum"),
    ("knocked out", "long", "out cold, knock THEM out !of, knock out, unconscious, senseless, knockout"),
    ("disabled arm", "long", "MAIM ~ ARM, cut|chop|hack|slice off ~ ARM, cut|chop|hack|slice ~ ARM off, ARM ~ useless"),
    ("lamed", "long", """hamstring, hamstrung, kneecap, lame, hobble, MAIM ~ LEG, cut|slice|slash ~ tendon,
        cut|chop|hack|slice off ~ LEG, limp, to crawl, THEM crawl|hop"""),
    ("grounded", "long", "MAIM|shred|tear|clip|foul ~ wing, can't|cannot|stop ~ fly"),
    ("weapon broken", "long", """sunder, break|shatter|snap|splinter|destroy THEIR|the|that WEAPON|shield,
        cut|snip|slice|sever ~ bowstring"""),
    ("armour damaged", "long", "MAIM|cut|slice|peel|strip|crack THEIR|the GEAR"),
    ("maimed", "long", "maim, cripple, disable, sever, mutilate, paralyse|paralyze, MAIM ~ jaw|tail|horn|stinger|rib"),
    ("shield lost", "short", "TAKE ~ shield ~ off|away|aside|from|loose"),
    ("disarmed", "short", """disarm, TAKE ~ WEAPON ~ out|from|away|loose|flying|spinning|free,
        out|from ~ THEIR hand|grip|grasp|fist, drop|lose THEIR|that WEAPON|grip,
        make|force ~ drop, loosen ~ grip, make|force ~ let go, has to let go, snatch|steal|grab|take THEIR WEAPON"""),
    ("unhorsed", "short", "unhorse, unseat, FORCE ~ off|from|out ~ horse|saddle|mount"),
    ("knocked down", "short", """trip, prone, topple, knockdown, takedown, tackle, sprawl, upend, floor THEM,
        sweep|swept|hook ~ LEG, leg sweep, knock ~ flat, flip|throw|tip ~ over ~ shoulder|hip,
        off|from THEIR feet, LEG ~ out, FORCE ~ down,
        FORCE ~ over !the|a|his|my, FORCE ~ to|on|onto the ground|floor|deck|dirt|mud, flat on, suplex,
        FORCE|dump|drop|land|lay ~ on THEIR back|arse|ass|face|backside, to THEIR|one knee,
        rug|carpet ~ under, out from under"""),
    ("stunned", "short", """stun, daze, THEM reel, stagger THEM|the, THEM stagger, dizzy, concuss, see star,
        ring ~ bell, wind him|her|them, winded,
        knock ~ wind|breath|silly, disorient, groggy"""),
    ("silenced", "short", """silence THEM, gag, muzzle THEM|the, shut THEM up,
        can't|cant|cannot|stop|keep ~ yell|shout|scream|speak|cast|chant|call|whistle|talk"""),
    ("pinned", "short", "pin, nail|stake|staple ~ to|there, freeze|root|stick ~ to the floor|ground|spot"),
    ("entangled", "short", "entangle, tangle, ensnare, snare, lasso, net, bola, web, tie|bind ~ up|together, hogtie"),
    ("held", "short", """grapple, wrestle, restrain, headlock, chokehold, armlock, bear hug, clinch,
        hold THEM down|still|fast|back, grab|seize THEM !by, immobilise|immobilize"""),
    ("slowed", "short", "slow THEM, slow ~ down, dead leg, can't|cannot keep up, slowed, stop ~ chase|run"),
    ("off balance", "short", "unbalance, off balance, stumble, lose ~ footing|balance"),
    ("frightened", "short", "frighten, scare, terrify, cow THEM, demoralise|demoralize"),
    ("distracted", "short", "distract, taunt, goad, enrage, draw ~ attention"),
    ("set alight", "short", "set ~ fire|alight|ablaze, ignite"),
    ("robbed", "immediate", "snatch|steal|swipe|pluck ~ from|off, cut ~ purse|pouch"),
    ("interrupted", "immediate", "interrupt, disrupt, spoil|ruin|break ~ aim|spell|concentration|shot"),
    ("pushed over the edge", "immediate", """overboard, MOVE|drag|put ~ into ~ pit|river|water|fire|chasm|sea,
        MOVE|drag|put ~ off|over ~ edge|ledge|cliff|bridge|roof|rail|railing|wall|side|plank|pier|ladder|balcony"""),
    ("pulled", "immediate", "pull|drag|yank|haul|reel ~ toward|closer|forward|away|off|against"),
    ("pushed back", "immediate", """MOVE ~ back|backward|away|aside|toward, knockback, shove,
        push|herd|steer|drive ~ left|right|sideways, MOVE THEM off|out|into, push THEM, bull rush, herd"""),
)  # fmt: skip

BY_INTENT: dict[str, tuple[str, Duration]] = {
    "shove": ("pushed back", "immediate"),
    "grapple": ("held", "short"),
    "hamper": ("hindered", "short"),
    "slow": ("slowed", "short"),
}
"""For a declaration in which no phrase is found."""

SAID_TO_LAST: dict[Duration, str] = {
    "long": "permanently, for good, forever, rest of the fight|battle|combat, never ~ again",
    "short": "for a moment|second|round|bit|while, briefly, momentarily, temporarily",
}
DECLARED = {
    "combination": "as|declare|attempt|try|make a combination|combo !of, combination|combo attack|stunt",
    "simple": "simple stunt",
    "normal": "normal attack",
}
"""The rule's own terms, which settle the matter."""
FOR_DOUBLE = "double damage|dmg|or, for double, twice the damage|harm, all or nothing"
"""A combination with these words and no effect has made its choice."""
DENIALS = "not, don't|dont|won't|never, without, instead of, rather than, no"
PLACES = """door|gate|portcullis|floor|ground|stair|bridge|corridor|passage|path|road|tunnel|window|doorway|hatch,
    alarm|comms|radio|signal|lamp|lantern|light|caltrop|behind us"""
"""Work on one of these, with no effect named, is not aimed at a foe."""
MISSILES = """shoot|shot|snipe, arrow|bolt|bullet, throw|hurl|fling ~ at,
    with|fire|loose|draw|aim|raise ~ bow|longbow|shortbow|crossbow|sling|pistol|rifle|gun|javelin|dart"""
