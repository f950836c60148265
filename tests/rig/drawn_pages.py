"""Pages drawn as text, each with what should be heard; `|` is a pause. None comes from the training generator."""

PAGES = {
    "columns": (
        """
        #The harbour in winter and after

        Boats come in before the light      and the nets are hung along the
        has gone, one after another, and    wall to dry in what sun there is.
        the gulls follow them as far as     Nobody hurries, since the market
        the steps. The catch is weighed     does not open until the morning,
        on the quay by two old men who      and by then the frost has drawn
        have done it since they were        its ferns on every window in the
        boys. Then the decks are washed     street.
        """,
        "The harbour in winter and after | Boats come in before the light has gone, one after another, and the gulls "
        "follow them as far as the steps. The catch is weighed on the quay by two old men who have done it since they "
        "were boys. Then the decks are washed and the nets are hung along the wall to dry in what sun there is. Nobody "
        "hurries, since the market does not open until the morning, and by then the frost has drawn its ferns on every "
        "window in the street.",
    ),
    "table": (
        """
        Train       Leaves    Arrives    Fare
        Coastal     08:15     10:40      23.50
        Highland    09:05     13:10      41.00
        Night mail  23:30                58.20
        Valley      12:00     12:45      7.80
        """,
        "Train | Leaves | Arrives | Fare | Coastal | 08:15 | 10:40 | 23.50 | Highland | 09:05 | 13:10 | 41.00 | "
        "Night mail | 23:30 | 58.20 | Valley | 12:00 | 12:45 | 7.80",
    ),
    "wrapped cells": (
        """
        Option      Meaning                                Default

        margin      The space that is left clear around    10 mm
                    the text on every side of a page

        duplex      Whether both sides of the sheet are    Off
                    printed, where the printer is able
                    to turn it

        copies      How many are made                      1
        """,
        "Option | Meaning | Default | margin | The space that is left clear around the text on every side of a page | "
        "10 mm | duplex | Whether both sides of the sheet are printed, where the printer is able to turn it | Off | "
        "copies | How many are made | 1",
    ),
    "receipt": (
        """
                    CORNER BAKERY
                 14 Mill Lane, Ashby

        RYE LOAF                           3.20
        SEEDED ROLLS                       2.40
           4 x 0.60
        APPLE TART                        11.75

                  TOTAL                   17.35
                  CASH                    20.00
                  CHANGE                   2.65

                      Thank you
        """,
        "CORNER BAKERY | 14 Mill Lane, Ashby | RYE LOAF | 3.20 | SEEDED ROLLS | 2.40 | 4 x 0.60 | APPLE TART | 11.75 | "
        "TOTAL | 17.35 | CASH | 20.00 | CHANGE | 2.65 | Thank you",
    ),
    "dialog": (
        """
        Connect to a server

        Enter the details that came with your account. They are
        kept on this computer only.

           Address:    files.example.org

              Port:    2222

         User name:    reader


                                      Help     Cancel     Connect
        """,
        "Connect to a server | Enter the details that came with your account. They are kept on this computer only. | "
        "Address: | files.example.org | Port: | 2222 | User name: | reader | Help | Cancel | Connect",
    ),
    "chat": (
        """
        Are you still coming over on
        Saturday?

                                        Yes, if the trains are running
                                        again by then.

        They should be.

                                                 Shall I bring a cake?

        Please do, the lemon one that
        you made last time.
        """,
        "Are you still coming over on Saturday? | Yes, if the trains are running again by then. | They should be. | "
        "Shall I bring a cake? | Please do, the lemon one that you made last time.",
    ),
    "sidebar": (
        """
        Overview          #Saving your work
        Installing
        First steps       A document is saved each time that you stop typing for more
        Saving            than a moment, so there is no need to do it yourself. Older
        Printing          versions are kept for thirty days.
        Shortcuts
        Questions         To go back to one of them, open the history and choose the
        Contact           day on which it was written.
        """,
        "Overview | Installing | First steps | Saving | Printing | Shortcuts | Questions | Contact | Saving your work "
        "| A document is saved each time that you stop typing for more than a moment, so there is no need to do it "
        "yourself. Older versions are kept for thirty days. | To go back to one of them, open the history and choose "
        "the day on which it was written.",
    ),
    "cards": (
        """
        #Walk                         #Cycle                        #Sail
        Follow the cliff path as      Hire a bicycle by the hour    The ferry calls at both of
        far as the lighthouse and     at the station.               the islands twice a day in
        come back by bus.                                           summer.


        #Eat                          #Sleep                        #Swim
        Three inns serve supper       There are rooms over the      The south beach is safe at
        until nine.                   post office and a field       any state of the tide.
                                      for tents.
        """,
        "Walk | Follow the cliff path as far as the lighthouse and come back by bus. | Cycle | Hire a bicycle by the "
        "hour at the station. | Sail | The ferry calls at both of the islands twice a day in summer. | Eat | Three "
        "inns serve supper until nine. | Sleep | There are rooms over the post office and a field for tents. | Swim | "
        "The south beach is safe at any state of the tide.",
    ),
    "addresses": (
        """
        Bill to:                      Ship to:
        Oak Joinery                   The Workshop
        3 Station Road                Unit 9, Canal Yard
        Ashby                         Norton
        """,
        "Bill to: | Oak Joinery | 3 Station Road | Ashby | Ship to: | The Workshop | Unit 9, Canal Yard | Norton",
    ),
    "list": (
        """
        Before you leave the house:

        1.  Shut the windows on the ground floor, and the one over the
            stairs.
        2.  Turn the heating down.
        3.  Leave the key next door.
        """,
        "Before you leave the house: | 1. Shut the windows on the ground floor, and the one over the stairs. | "
        "2. Turn the heating down. | 3. Leave the key next door.",
    ),
    "terminal": (
        """
        $ ls -l
        total 12
        -rw-r--r--  1  ada  ada   220  Jan 3  notes.txt
        -rw-r--r--  1  ada  ada  3526  Jan 3  todo.txt
        $ make test
        All 14 tests passed
        """,
        "$ ls -l | total 12 | -rw-r--r-- | 1 | ada | ada | 220 | Jan 3 | notes.txt | -rw-r--r-- | 1 | ada | ada | "
        "3526 | Jan 3 | todo.txt | $ make test | All 14 tests passed",
    ),
    "keypad": (
        """
        7      8      9

        4      5      6

        1      2      3
        """,
        "7 | 8 | 9 | 4 | 5 | 6 | 1 | 2 | 3",
    ),
}
