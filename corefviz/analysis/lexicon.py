"""What English words say of their referents. The lists are model-written and belong to no one story."""

from typing import Literal, NamedTuple, TypeAlias

Gender: TypeAlias = Literal["male", "female", "neuter"]
Number: TypeAlias = Literal["singular", "plural"]


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


class Pronoun(NamedTuple):
    nominative: str
    person: Literal[1, 2, 3]
    number: Number | None
    gender: Gender | None


PRONOUNS: dict[str, Pronoun] = {
    word: pronoun
    for forms, pronoun in {
        "i me my mine myself": Pronoun("i", 1, "singular", None),
        "we us our ours ourselves ourself": Pronoun("we", 1, "plural", None),
        "you your yours ye yer yeh": Pronoun("you", 2, None, None),
        "thou thee thy thine thyself yourself": Pronoun("you", 2, "singular", None),
        "yourselves": Pronoun("you", 2, "plural", None),
        "he him his himself hisself": Pronoun("he", 3, "singular", "male"),
        "she her hers herself": Pronoun("she", 3, "singular", "female"),
        "it its itself": Pronoun("it", 3, "singular", "neuter"),
        "they them their theirs themselves 'em": Pronoun("they", 3, "plural", None),
    }.items()
    for word in forms.split()
}
REFLEXIVES = frozenset(word for word in PRONOUNS if word.endswith(("self", "selves")))
POSSESSIVES = words("my our your thy thine his her its their")
DEMONSTRATIVES = words("this that these those yonder yon")
INDEFINITES = words("a an another some any no every each several many few such one")
PLURAL_WORDS = words(
    """people children folk folks cattle police gentry clergy mankind both all these those others many few
    several two three four five six seven eight nine ten eleven twelve twenty hundred thousand twain"""
)
# Singular in form, and as often "they" as "it".
COLLECTIVES = words(
    """army band class company council couple court crew crowd family flock gang government group herd
    household jury mob multitude nation pack pair party population public race regiment rest society swarm
    team throng tribe troop world sheep deer fish swine game everyone everybody half number lot none some"""
)

MALE_TITLES = words(
    """mr mister sir lord master king prince duke count earl baron squire father brother uncle monsieur m
    herr don signor senor captain capt colonel col major general gen admiral lieutenant lt sergeant parson
    rev reverend friar emperor tsar czar sultan grandfather papa"""
)
FEMALE_TITLES = words(
    """mrs miss ms lady madam madame mme mademoiselle mlle dame mistress queen princess duchess countess
    baroness mother sister aunt frau signora senora widow empress grandmother granny mamma"""
)
TITLES = MALE_TITLES | FEMALE_TITLES | words("dr doctor professor prof judge saint st cousin president")

MALE_NOUNS = (MALE_TITLES - {"m"}) | words(
    """abbot actor bachelor bishop boy boyfriend bridegroom bro butler cardinal chap chieftain dad daddy
    emir fellow fiance gent gentleman god godfather godson grandpa grandson groom guy hero host husband khan
    knight lad laddie landlord lordship male man marquis monk nephew pa pope priest rajah raja shah sire son
    stepbrother stepfather stepson suitor tsarevich valet vicar viscount vizier waiter widower wizard wooer
    youth"""
)
FEMALE_NOUNS = FEMALE_TITLES | words(
    """abbess actress auntie aunty belle bride crone damsel daughter enchantress female fiancee gal giantess
    girl girlfriend goddess godmother governess granddaughter grandma hag handmaid heiress heroine hostess
    housekeeper housemaid housewife ladyship landlady lass lassie ma ma'am maid maiden maidservant mama
    mammy matron mermaid milkmaid mom mum niece nun nurse nymph ogress priestess rani seamstress shepherdess
    sorceress spinster stepdaughter stepmother stepsister tsarina virgin waitress wench wife witch woman"""
)
# Callings and beings that stories seldom give to a woman, though the word would allow it.
MOSTLY_MALE = words(
    """apprentice baker bailiff barber beggar blacksmith brahman burgomaster butcher carpenter carter
    chancellor clerk cobbler constable curate dervish devil doctor drummer dwarf farmer fiddler fisher
    forester gardener giant goldsmith hermit hunter innkeeper jew judge lawyer magician mason mayor merchant
    miller minister musician officer ogre peasant pedlar peddler piper porter rascal rector robber rogue
    sailor scoundrel sentinel sexton shepherd sheriff shoemaker smith soldier sorcerer steward surgeon
    tailor thief tinker troll villain warrior weaver woodcutter"""
)
PEOPLE = (
    MALE_NOUNS
    | FEMALE_NOUNS
    | MOSTLY_MALE
    | TITLES
    | words(
        """acquaintance adult adversary agent ally ancestor angel anybody anyone artist assistant attendant
        author babe baby being beloved benefactor candidate captive champion chief child citizen client
        colleague commander companion comrade cook councillor counsellor courtier coward creature criminal
        critic customer darling dear demon director driver editor elder elf employee employer enemy
        everybody everyone executioner fairy family foe folk follower fool foreigner friend genie ghost
        gnome goblin gossip grandchild guard guardian guest guide heir idiot individual infant inhabitant
        journalist keeper kid labourer laborer leader listener lodger lover majesty highness manager manikin
        mannikin mate member messenger monarch monster mortal murderer narrator native neighbor neighbour
        nobody noble offspring orphan owner painter parent partner passenger patient people person
        philosopher physician pilgrim player playfellow playmate poet prisoner proprietor pupil reader
        relative researcher resident rider rival ruler sage savage scholar scientist secretary sentry
        servant sibling simpleton singer sinner slave somebody someone soul sovereign speaker spectator
        spirit spouse stranger student sweetheart teacher tenant traitor traveler traveller tutor twin
        victim villager visitor wanderer wayfarer witness worker wretch writer youngster admirer adventurer
        amateur ambassador apothecary architect astronomer auctioneer banker bard bartender boss brigand
        broker brownie bystander carrier cavalier chamberlain christian corporal correspondent cottager
        cowherd dandy deity drover druid dryad emigrant enthusiast equerry excellency fakir farrier fiend
        gatekeeper goatherd historian instructor intruder jester juggler lecturer liar lunatic magistrate
        mariner mechanic miner miser missionary newcomer notary novelist observer ostler outsider
        parishioner pastor patron personage potter preacher prefect prophet prospector protector publisher
        purchaser recluse retainer runner satyr scamp sculptor senator shopkeeper soothsayer spectre
        stripling swineherd tourist trooper undertaker urchin vagabond waif wagoner waggoner attorney
        governor"""
    )
)
ANIMALS = words(
    """animal ant ape ass badger bat bear beast beaver bee beetle bird blackbird boar buck buffalo bull
    butterfly calf camel cat chick chicken cock colt cow coyote crab crane cricket crocodile crow cub cuckoo
    deer doe dog donkey dove dragon drake duck duckling eagle eel elephant falcon fawn fish flea flounder
    fly foal fowl fox frog gander goat goose grasshopper griffin hare hawk hedgehog hen heron hog horse
    hound hyena insect jackal kitten lamb lark leopard lion lioness lizard louse magpie mare mole monkey
    mouse mule nightingale otter owl ox panther parrot partridge peacock pig pigeon pike pony pup puppy puss
    pussy rabbit ram rat raven reindeer robin roe roebuck rooster salmon seal serpent shark sheep snail
    snake sow sparrow spider squirrel stag stallion steed stork swallow swan swine tiger toad tortoise
    turkey turtle unicorn bullock canary caterpillar earthworm firefly gazelle grouse heifer pheasant puma
    python starling terrier vixen vulture wasp weasel whale wolf worm wren"""
)
PLACES = words(
    """abbey apartment attic avenue bank barn bay beach bedroom boat bridge building cab cabin camp capital
    car carriage cart castle cave cellar chamber chapel church city coach coast college continent corridor
    cottage country county court courtyard den desert district dwelling earth empire estate factory farm
    field forest garden ground hall harbour harbor heaven hill home hospital hotel house hut inn island
    jungle kingdom kitchen lake land lane lawn library lodge lodging mansion market meadow mill moor
    mountain neighborhood neighbourhood ocean office orchard palace parish park parlor parlour passage path
    place plain pond porch prison province region river road room school sea ship shop shore square stable
    state station store stream street study tavern temple tent theatre tower town train valley vessel
    village wagon wilderness wood world yard academy alley brook cathedral churchyard cliff club colony
    countryside cove grove homestead jail nursery parsonage pasture planet prairie rectory ridge saloon shed
    steamer schoolroom studio trail university veranda waggon wharf"""
)

ASKING = words("ask inquire enquire demand question query")
ANSWERING = words("answer reply respond retort rejoin return")
# The speaker of these has no listener.
THINKING = words("think reflect muse wonder ponder soliloquize meditate")
SAYING = (
    ASKING
    | ANSWERING
    | THINKING
    | words(
        """say tell cry call shout exclaim whisper murmur mutter speak add continue begin repeat remark
        observe declare scream shriek roar growl sing sigh sob laugh gasp groan grumble stammer snap snarl
        yell bawl bellow plead beg pray urge insist protest suggest explain announce interrupt interpose
        resume pursue persist agree assent admit confess conclude command order warn promise echo ejaculate
        breathe falter drawl chuckle sneer scold moan wail whine whimper weep howl hiss croak squeak chirp
        crow bleat quack thunder grunt mumble pant implore entreat coax counsel advise object venture
        comment remonstrate expostulate proceed greet address utter state assert affirm argue complain
        lament boast threaten mock tease jeer screech pipe chime bark blurt stutter correct commence finish
        read write"""
    )
)
