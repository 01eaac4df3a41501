name: "Sample: mistaken"
country: Brazil
group: Sample user group B
