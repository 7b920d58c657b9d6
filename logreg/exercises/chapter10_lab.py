"""Chapter 10's lab: tell three species of penguin apart without measuring their bills."""

from logreg.exercises.kinds import NumberQuestion, Written

EXERCISES = (
    NumberQuestion(
        name="lab-species-accuracy",
        title="Without the bill",
        task="What is the accuracy on the test birds? Give a fraction, to three decimals.",
        value=0.795,
        tolerance=0.005,
        why="It gets 136 of 171 right. Always guessing Adelie would get 75.",
        traps={
            0.830: "That is the accuracy on the training birds. Score the ones that it has not seen.",
            0.439: "That is the baseline: the share of test birds that are Adelies.",
        },
        nudge="Fit to the training birds, predict the test birds, and take the share that match.",
    ),
    NumberQuestion(
        name="lab-species-recall",
        title="The rarest species",
        task="What is the recall for Chinstraps, class 1, on the test birds? Give a fraction, to "
        "four decimals.",
        value=0.3125,
        tolerance=0.004,
        why="It finds 10 of the 32 Chinstraps. It calls 20 of them Adelies, and 2 Gentoos.",
        traps={
            0.5: "That is the precision. Recall is a share of the birds that really are Chinstraps.",
            0.84: "That is the recall for Adelies, class 0.",
            0.984: "That is the recall for Gentoos, class 2.",
            10: "That is how many it finds. Divide by the number of Chinstraps in the test set.",
        },
        nudge="Keep the predictions for the birds whose true label is 1. What share of them are 1?",
    ),
    NumberQuestion(
        name="lab-species-new-bird",
        title="One more bird",
        task="A bird has a flipper of 200 mm and a mass of 3600 g. What probability does your model "
        "give to Chinstrap, to three decimals?",
        value=0.663,
        tolerance=0.005,
        why="A long flipper on a light body suggests a Chinstrap. Adelie gets nearly all the rest.",
        traps={
            0.337: "That is the probability of Adelie. Chinstrap is column 1.",
            0.642: "That model was fitted to all the birds. Use the one fitted to the training set.",
            0.398: "That is one-vs-rest. Use the softmax model, whose probabilities add up to 1.",
        },
        nudge="`predict_proba` takes a table of one row, with the flipper first: `[[200, 3600]]`.",
    ),
    Written(
        name="lab-species-advice",
        title="Can the team do without callipers?",
        task="The team wants to count each species. In two or three sentences, tell them what this "
        "model can and cannot do.",
        model_answer="It is right for about 80% of unseen birds, against a baseline of 44%, but that "
        "hides a large difference between the species. It finds 63 of 64 Gentoos and only 10 of 32 "
        "Chinstraps, most of which it takes for Adelies. Flipper and mass will do for Gentoos; "
        "to tell the other two apart, they need to measure bills.",
        checklist=(
            "You give the accuracy beside a baseline.",
            "You give the recall of at least one species, and say which species are confused.",
            "You make a recommendation that follows from those numbers.",
        ),
    ),
)
