"""Nouns by which stories vary their words for one thing. The lists are model-written."""

from corefviz.analysis.lexicon import words

_SETS = """
house hut cottage dwelling home cabin hovel abode mansion
castle palace court
forest wood woodland
room chamber apartment bedroom parlour parlor
road path way street highway lane
river stream brook rivulet
sea ocean
lake pond pool
well spring fountain
hill mountain
town city village
kingdom realm country land empire
field meadow
inn tavern alehouse
cave cavern hole den
ship boat vessel
carriage coach cart wagon waggon chariot
bag sack wallet knapsack pouch
box chest casket coffer trunk
dress gown garment clothes robe frock attire
shoe slipper
stick staff cudgel rod wand club
stone rock
money gold treasure coin riches
food meal dinner supper
feast festival banquet
wedding marriage
story tale
evening night tonight
tomorrow morrow morning
gun rifle
fiddle violin
pot kettle cauldron
tree oak fir pine
branch twig bough
hunt chase
door gate
horse steed mare stallion nag pony colt foal
dog hound puppy pup
cat puss pussy kitten
donkey ass
cock rooster
pig hog boar sow swine
snake serpent
dove pigeon
hare rabbit
deer roe roebuck stag fawn doe buck
frog toad
ox bull
sheep lamb ram
fox vixen
hunter huntsman
farmer peasant countryman
thief robber
doctor physician surgeon
priest parson clergyman vicar rector curate minister
innkeeper host landlord
shoemaker cobbler
smith blacksmith
magician wizard sorcerer enchanter
dwarf manikin mannikin
king monarch majesty sovereign
mother mama mamma ma mom mum mammy
father papa pa dad daddy
girl maiden maid damsel lass
boy lad youth
child baby babe infant
traveller traveler wanderer stranger
friend comrade companion
"""
_SENSES = {noun: line.split()[0] for line in _SETS.splitlines() for noun in line.split()}


def sense_of(noun: str) -> str:
    """The plainest of the noun's near synonyms."""
    return _SENSES.get(noun, noun)


# Each line's first noun also serves for the others, which need not be one another.
_BROADER = """
woman wife mother witch widow hag crone
man husband father fellow farmer dwarf
girl daughter sister princess bride
boy son brother
child son daughter boy girl
wife woman queen bride
husband man bridegroom
father man
mother woman
daughter girl princess
son boy prince
prince son
princess daughter
bride girl daughter princess
bird dove raven crow sparrow duck goose swan cock hen eagle owl nightingale lark
fish flounder pike salmon eel
flower rose lily
money penny farthing shilling dollar crown ducat wage
"""
BROADER = {line.split()[0]: tuple(line.split()[1:]) for line in _BROADER.strip().splitlines()}
# These can stand for anybody, or any creature, of the right sex.
GENERAL = words(
    """man woman girl boy maiden child fellow lad youth lady gentleman creature one stranger people folk
    animal beast bird fish thing wretch monster rascal fool"""
)
# These say what one person is to another, or is for the moment, so a character has several.
RELATIONAL = words(
    """father mother son daughter brother sister wife husband uncle aunt bride bridegroom friend master
    mistress maid damsel guest sir lord neighbour neighbor companion comrade traveller traveler prince
    princess queen"""
)
