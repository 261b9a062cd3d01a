// QuantLib's Andreasen-Huge interpolation of a chain. One thread; prints one JSON object.
// Standard input has a line for each quote: whole days to expiry, strike over forward, and the mid, bid and ask vols.
#include <ql/exercise.hpp>
#include <ql/instruments/vanillaoption.hpp>
#include <ql/quotes/simplequote.hpp>
#include <ql/termstructures/volatility/equityfx/andreasenhugevolatilityadapter.hpp>
#include <ql/termstructures/volatility/equityfx/andreasenhugevolatilityinterpl.hpp>
#include <ql/termstructures/yield/flatforward.hpp>
#include <ql/time/daycounters/actual365fixed.hpp>

#include <chrono>
#include <cstdio>
#include <iostream>

using namespace QuantLib;
using ext::make_shared;
using AndreasenHuge = AndreasenHugeVolatilityInterpl;

struct ChainQuote {
  Integer days;
  double moneyness, vol, bidVol, askVol;
};

int main() {
  const double forward = 100;
  const Date today(4, January, 2027);
  Settings::instance().evaluationDate() = today;
  std::vector<ChainQuote> quotes;
  AndreasenHuge::CalibrationSet options;
  for (ChainQuote q; std::cin >> q.days >> q.moneyness >> q.vol >> q.bidVol >> q.askVol;) {
    quotes.push_back(q);
    auto payoff = make_shared<PlainVanillaPayoff>(q.moneyness < 1 ? Option::Put : Option::Call, forward * q.moneyness);
    options.emplace_back(make_shared<VanillaOption>(payoff, make_shared<EuropeanExercise>(today + q.days)),
                         make_shared<SimpleQuote>(q.vol));
  }
  Handle<YieldTermStructure> zeroRate(make_shared<FlatForward>(today, 0.0, Actual365Fixed()));
  Handle<Quote> spot(make_shared<SimpleQuote>(forward));
  auto interpolation = ext::make_shared<AndreasenHuge>(options, spot, zeroRate, zeroRate, AndreasenHuge::Linear,
                                                       AndreasenHuge::CallPut);
  auto start = std::chrono::steady_clock::now();
  interpolation->calibrationError();
  std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;

  AndreasenHugeVolatilityAdapter surface(interpolation);
  double insideCount = 0;
  for (const auto& q : quotes) {
    double vol = surface.blackVol(today + q.days, forward * q.moneyness, true);
    insideCount += vol >= q.bidVol && vol <= q.askVol;
  }
  std::printf("{\"seconds\": %g, \"insideSpread\": %g}\n", elapsed.count(), insideCount / quotes.size());
}
