name: "Sample: late"
country: us
group: Sample user group A
received: {double.pl: 2008-03-04T10:00:00-08:00}
