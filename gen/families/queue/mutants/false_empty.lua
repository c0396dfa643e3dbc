-- The Broker Work Distributor: a dequeuer trusts the count, without the Head and Tail check.
return {
  backend = "bq",
  edits = {
    {
      "templates/queue/bq.h",
      "length >= WQ_CAPACITY : length <= 0;",
      "length >= WQ_CAPACITY : true;",
    },
  },
}
